package puzzles

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/rules"
)

const (
	// FewestMoves come before any puzzle. Opening rules are over by then.
	FewestMoves = 8
	// A game gives at most mostMined puzzles, with at least so many moves between two.
	mostMined, movesBetween = 3, 8
	// The search of a game stops at the first position after gameNodes.
	gameNodes = 4_000_000
)

var miners = pool.New(pool.Shared, proof.New)

// Mine finds puzzles among a game's moves up to its first pass, in a turn for each position. The IDs are left to the caller.
func (s Set) Mine(ctx context.Context, moves []rules.Action) (found []game.Puzzle, err error) {
	b, from, spent := board.New(engine.RuleOf(s.variant), s.variant.Size()), FewestMoves, 0
	for i, move := range moves {
		if len(found) == mostMined || spent > gameNodes || move.Kind == rules.Pass {
			break
		}
		if i >= from {
			err = miners.With(ctx, func(solver *proof.Solver) {
				p, ok, nodes := mineAt(ctx, solver, b, engine.PointOf(move))
				if spent += nodes; ok && !slices.ContainsFunc(found, func(earlier game.Puzzle) bool { return alike(earlier, p) }) {
					found, from = append(found, p), i+max(movesBetween, len(strings.Fields(p.Proof))+4)
				}
			})
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return nil, err
			}
		}
		b.Play(engine.PointOf(move))
	}
	return found, nil
}

// mineAt settles for a Partial puzzle only where the player let a win slip, which is worth a second look.
func mineAt(ctx context.Context, solver *proof.Solver, b *board.Board, played board.Point) (p game.Puzzle, ok bool, nodes int) {
	before := solver.Spent
	if p, ok = Pose(ctx, solver, b, func(game.Theme, int, int) bool { return true }); !ok {
		p, ok = posePartial(ctx, solver, b)
	}
	if ok && nameOf(played) != strings.Fields(p.Proof)[0] {
		p.Missed = b.Forbidden(played) || !weigh(solver, played, mostThreats, 4*moveNodes).wins
	}
	ok = ok && (p.Missed || !p.Partial)
	return p, ok, solver.Spent - before
}

// alike tells whether two puzzles of one game are the same win or the same defence, left standing.
func alike(a, b game.Puzzle) bool {
	return len(a.Moves)%2 == len(b.Moves)%2 && slices.Contains(strings.Fields(a.Proof), strings.Fields(b.Proof)[0])
}
