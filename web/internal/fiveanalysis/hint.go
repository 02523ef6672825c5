package fiveanalysis

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	hintNodes     = 400_000
	mostHintMoves = 1000
)

func (p *pages) hint(r *kit.Request) error {
	var asked lineQuestion
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if len(asked.Moves) > mostHintMoves {
		return kit.ErrTooLarge
	}
	g, err := asked.begin()
	var passed []uint64
	for i := 0; i < len(asked.Moves) && err == nil; i++ {
		passed = append(passed, five.Position{Game: g}.Key())
		g, err = playFreely(g, asked.Moves[i])
	}
	switch broken, illegal := errors.AsType[*rules.Error](err); {
	case illegal:
		return kit.Refuse(http.StatusBadRequest, broken.Code)
	case g.Size() > board.MaxSize:
		return kit.Refuse(http.StatusBadRequest, rules.CodeBadSize)
	case g.Outcome().Over:
		return kit.Refuse(http.StatusBadRequest, rules.CodeGameOver)
	}
	if err := p.RefuseIfPlaying(r); err != nil {
		return err
	}
	if err := p.hints.Take(r.AddrKey()); err != nil {
		return err
	}
	if err := p.RefuseIfInPlay(r, append(passed, five.Position{Game: g}.Key())...); err != nil {
		return err
	}
	advice, err := engine.Shared.Advise(r.Context(), g, hintNodes)
	if err != nil {
		return kit.QueueError(err)
	}
	return r.JSON(http.StatusOK, advice)
}
