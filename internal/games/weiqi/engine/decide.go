package engine

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Decision is a legal move or a pass, which stands even where the engine would rather resign.
type Decision struct {
	Move   weiqi.Point
	Resign bool
}

// thought is a finished search.
type thought struct {
	*search.Question
	rules  weiqi.Rules
	limits search.Limits
	result *search.Result
	areas  *areas
}

func (e *Engine) think(g *weiqi.Game, limits search.Limits) thought {
	e.searcher.Seed(e.random.Uint64())
	t := thought{Question: e.question(g, limits), rules: g.Settings().Rules, limits: limits}
	if limits.Playouts -= t.Survey.Playouts; !limits.Deadline.IsZero() && slices.Contains(t.Wasteful[:], true) {
		limits.Deadline = limits.Deadline.Add(-time.Until(limits.Deadline) / 3) // for settle
	}
	t.result = e.searcher.Search(t.Question, limits)
	t.areas = divide(t.Board, &t.result.Tally)
	return t
}

// Decide chooses a move. It passes once the neutral points are filled and its area is safe, and leaves dead stones where they are.
func (e *Engine) Decide(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	t, move := e.choose(ctx, g, effort)
	return Decision{outward(move), move != board.Pass && t.hopeless(g)}
}

// Finish is Decide for a game in which every stone will count as alive: it captures the dead ones before it passes.
func (e *Engine) Finish(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	t, move := e.choose(ctx, g, effort)
	if move != board.Pass {
		return Decision{outward(move), t.hopeless(g)}
	}
	return Decision{Move: outward(e.clearUp(t))}
}

func (e *Engine) choose(ctx context.Context, g *weiqi.Game, effort game.Effort) (thought, board.Point) {
	limits := limitsOf(ctx, effort)
	limits.Thrifty = true
	t := e.think(g, limits)
	return t, e.settle(t, e.misjudge(t, styles[effort.Level]))
}

// hopeless tells whether the game is lost by more than an endgame can change. The giver of a handicap
// starts from behind, and waits longer.
func (t thought) hopeless(g *weiqi.Game) bool {
	const fewestPlayouts, leastHope = 64, 0.03
	b, patience := t.Board, 3
	if g.Settings().Handicap > 0 {
		patience = 5
	}
	return t.result.Playouts >= fewestPlayouts && t.result.Moves[0].WinRate < leastHope && !t.areas.late() &&
		10*len(g.Moves()) >= patience*b.Size*b.Size && float64(b.Turn.Sign())*t.result.Tally.Lead() < -float64(b.Size)
}
