package fiveanalysis

import (
	"context"
	"errors"
	"net/http"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/web/internal/advising"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	hintNodes     = 400_000
	mostHintMoves = 1000
)

// askedGame gives a game that the engine can advise on, with the keys of all its positions.
func askedGame(r *kit.Request) (g *rules.Game, keys []uint64, err error) {
	var asked lineQuestion
	if err := r.ReadJSON(&asked); err != nil {
		return nil, nil, err
	}
	if len(asked.Moves) > mostHintMoves {
		return nil, nil, kit.ErrTooLarge
	}
	g, err = asked.begin()
	for i := 0; i < len(asked.Moves) && err == nil; i++ {
		keys = append(keys, five.Position{Game: g}.Key())
		g, err = playFreely(g, asked.Moves[i])
	}
	switch broken, illegal := errors.AsType[*rules.Error](err); {
	case illegal:
		return nil, nil, kit.Refuse(http.StatusBadRequest, broken.Code)
	case g.Size() > board.MaxSize:
		return nil, nil, kit.Refuse(http.StatusBadRequest, rules.CodeBadSize)
	case g.Outcome().Over:
		return nil, nil, kit.Refuse(http.StatusBadRequest, rules.CodeGameOver)
	}
	return g, append(keys, five.Position{Game: g}.Key()), nil
}

func (p *pages) hint(r *kit.Request) error {
	g, keys, err := askedGame(r)
	if err != nil {
		return err
	}
	if err := p.RefuseIfPlaying(r); err != nil {
		return err
	}
	if err := p.hints.Take(r.AddrKey()); err != nil {
		return err
	}
	if err := p.RefuseIfInPlay(r, keys...); err != nil {
		return err
	}
	advice, err := engine.Shared.Advise(r.Context(), g, hintNodes)
	if err != nil {
		return kit.QueueError(err)
	}
	// A win that is played out through a rated game's position would tell its players how to go on.
	if p.RefuseIfInPlay(r, keysAlong(g, advice.Win)...) != nil {
		advice.Win = nil
	}
	return r.JSON(http.StatusOK, advice)
}

// keysAlong plays a line for as long as it is legal, and gives the key after each move.
func keysAlong(g *rules.Game, line []string) (keys []uint64) {
	ahead := g.Clone()
	for _, move := range line {
		if _, err := playFreely(ahead, move); err != nil {
			break
		}
		keys = append(keys, five.Position{Game: ahead}.Key())
	}
	return keys
}

func (p *pages) advise(r *kit.Request) error {
	g, keys, err := askedGame(r)
	if err != nil {
		return err
	}
	return p.adviser.Answer(r, advising.Subject{
		Keys: keys,
		Ask: func(ctx context.Context, inquiry game.Inquiry) (game.Advice, error) {
			return engine.Shared.Lines(ctx, g, inquiry)
		},
		Follow: func(line []string) []uint64 { return keysAlong(g, line) },
	})
}
