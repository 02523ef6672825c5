package puzzles

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/puzzle"
	"github.com/herna-hall/herna/rules/reversi"
)

type attempt struct {
	ctx    context.Context
	solver *Solver
	game   *reversi.Game
	goal   game.Goal
}

func begin(ctx context.Context, solver *Solver, p game.Puzzle) (puzzle.Attempt, error) {
	g := reversi.New()
	for _, move := range p.Moves {
		if move == game.Pass {
			continue
		}
		if err := play(g, move); err != nil {
			return nil, fmt.Errorf("puzzle %s is damaged at %.20q", p.ID, move)
		}
	}
	if g.Over() || g.Board().Empty().Count() > MostEmpties {
		return nil, fmt.Errorf("puzzle %s is no endgame", p.ID)
	}
	return &attempt{ctx, solver, g, p.Goal}, nil
}

func play(g *reversi.Game, move string) error {
	at, err := reversi.ParseSquare(move)
	if err == nil {
		_, err = g.Play(at)
	}
	if broken, refused := errors.AsType[*reversi.Error](err); refused {
		return game.Illegal(broken.Code)
	}
	return err
}

func (a *attempt) Best() string {
	return a.solver.scores(a.ctx, a.game.Board())[0].Move.String()
}

func (a *attempt) Answer(move string) (game.Judgement, error) {
	before, solver, made := a.game.Board(), a.game.Turn(), len(a.game.Moves())
	if err := play(a.game, move); err != nil {
		return game.Judgement{}, err
	}
	e := a.solver.playOut(a.ctx, before.After(a.game.Moves()[made]))
	j := game.Judgement{Shown: [...]string{"loss", "draw", "win"}[1+cmp.Compare(e.margin, 0)]}
	switch {
	case e.margin < 0 || e.margin == 0 && a.goal == game.GoalWin:
		j.Verdict, j.Rest = game.Wrong, e.moves
	case e.choices == 0:
		j.Verdict, j.Rest = game.Solved, e.moves
	default:
		// The game makes forced passes itself, and the solver has a choice to come.
		replied := func() int { return len(a.game.Moves()) - made - 1 }
		for a.game.Turn() != solver {
			if err := play(a.game, e.moves[replied()]); err != nil {
				return game.Judgement{}, err
			}
		}
		j.Verdict, j.Reply = game.Right, e.moves[:replied()]
	}
	return j, nil
}
