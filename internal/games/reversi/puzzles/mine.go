package puzzles

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

var miners = pool.New(pool.Shared, NewSolver)

// Mine gives a game's best puzzle, if it has one: the last that a player missed, or else the earliest.
// Its moves have their passes. The ID is left to the caller.
func Mine(ctx context.Context, moves []reversi.Square) (found []game.Puzzle, err error) {
	for i := len(moves) - 1; i >= 0 && !slices.ContainsFunc(found, func(p game.Puzzle) bool { return p.Missed }); i-- {
		if moves[i] == reversi.Pass {
			continue
		}
		g, _, err := reversi.Replay(moves[:i])
		if err != nil || g.Board().Empty().Count() > MostEmpties {
			break
		}
		err = miners.With(ctx, func(s *Solver) {
			if p, ok := s.Pose(ctx, g, moves[i]); ok {
				found = []game.Puzzle{p}
			}
		})
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Pose makes a puzzle of a position in which a move was played, if few of its moves win, or only one draws.
func (s *Solver) Pose(ctx context.Context, g *reversi.Game, played reversi.Square) (p game.Puzzle, ok bool) {
	b := g.Board()
	empties, moves := b.Empty().Count(), b.Moves().Count()
	if empties < FewestEmpties || empties > MostEmpties || moves < 3 {
		return p, false
	}
	scores := s.scores(ctx, b)
	right := answers(scores)
	if scores[0].Value < 0 || right > 1 && (scores[0].Value == 0 || 4*right > moves) {
		return p, false
	}
	p.Theme, p.Goal = game.ThemeEndgame, game.GoalWin
	if scores[0].Value == 0 {
		p.Theme, p.Goal = game.ThemeDefence, game.GoalDraw
	}
	for _, move := range g.Moves() {
		p.Moves = append(p.Moves, move.String())
	}
	p.Missed = !slices.ContainsFunc(scores[:right], func(s search.Score) bool { return s.Move == played })
	// The further there is to read, the more choices to get right and the more moves to choose from, the harder.
	choices := s.playOut(ctx, b.After(scores[0].Move)).choices
	p.Rating = 350 + 80*empties + 90*choices + 30*moves/right
	return p, ctx.Err() == nil
}
