package engine

import (
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
	"github.com/herna-hall/herna/rules/weiqi"
)

// settlePlayouts are enough to find a cut or a capture in a finished position. A tenth of them is the least that will do.
const settlePlayouts = 2000

// settle keeps a move, unless it would waste a stone inside a territory. Then it
// gives a defence if one is needed, or a neutral point, or else a pass.
func (e *Engine) settle(t thought, move board.Point) board.Point {
	me := t.Board.Turn
	if move != board.Pass && (!t.areas.late() || t.worthFilling(move) || t.Board.Ko != board.Pass) {
		return move
	}
	if move != board.Pass && t.areas.of[move] != me && (t.lastChance() || !t.areas.holds(me.Other(), &e.after(t, move).Tally)) {
		return move
	}
	threats := e.after(t, board.Pass)
	if surely(threats.Moves[0])-(1-t.result.Moves[0].WinRate) > risks[t.rules] || !t.areas.holds(me, &threats.Tally) {
		if defence := t.best(func(p board.Point) bool { return t.areas.of[p] != me.Other() && t.Board.LibertiesAfter(p, me) > 1 }); defence != board.Pass {
			return defence
		}
	}
	return t.best(t.worthFilling)
}

// risks have the chance of winning that is worth a stone in one's own territory, which costs a point only under Japanese rules.
var risks = map[weiqi.Rules]float64{weiqi.Chinese: 0.15, weiqi.Japanese: 0.3}

// surely is a move's win rate, less twice its greatest standard error.
func surely(c search.Candidate) float64 { return c.WinRate - 1/math.Sqrt(float64(c.Playouts)) }

// lastChance tells whether the count would lose the game, which the best move may yet win.
func (t thought) lastChance() bool {
	return float64(t.Board.Turn.Sign())*judgement(t.areas, &t.result.Tally).Lead < 0 && surely(t.result.Moves[0]) > 0.3
}

// after searches for what the opponent can do after a move.
func (e *Engine) after(t thought, move board.Point) *search.Result {
	b := *t.Board
	b.Play(move)
	t.limits.Playouts, t.limits.Thrifty = min(max(t.limits.Playouts/2, settlePlayouts/10), settlePlayouts), false
	t.limits.Fewest = settlePlayouts / 32
	if !t.limits.Deadline.IsZero() && move != board.Pass {
		t.limits.Deadline = t.limits.Deadline.Add(-time.Until(t.limits.Deadline) / 2) // the search after a pass may follow
	}
	return e.searcher.Search(&search.Question{Board: &b, Komi: t.Komi, Moves: e.searcher.Priors(&b), Survey: t.Survey}, t.limits)
}

// best gives the best move of a kind, or a pass if there is none.
func (t thought) best(fits func(board.Point) bool) board.Point {
	for _, c := range t.result.Moves {
		if c.Move != board.Pass && fits(c.Move) {
			return c.Move
		}
	}
	for _, prior := range t.Moves {
		if fits(prior.Move) {
			return prior.Move
		}
	}
	return board.Pass
}

// worthFilling tells whether a point is nobody's, and a stone there would be safe for now.
func (t thought) worthFilling(p board.Point) bool {
	b := t.Board
	if t.areas.of[p] != board.Empty {
		return false
	}
	for side := range 4 {
		if b.Liberties(p.Step(side)) == 1 && b.At(p.Step(side)) != b.Turn {
			return true
		}
	}
	return b.LibertiesAfter(p, b.Turn) > 1
}

// clearUp gives a move towards capturing the opponent's dead stones, or a pass if there are none.
func (e *Engine) clearUp(t thought) board.Point {
	b, q := t.Board, *t.Question
	var wanted [board.Points]bool
	for region := range t.areas.regions(t.areas.living) {
		if slices.ContainsFunc(region, func(p board.Point) bool { return t.areas.dead[p] && b.At(p) != b.Turn }) {
			for _, free := range region {
				wanted[free] = true
			}
		}
	}
	q.Moves = slices.DeleteFunc(slices.Clone(q.Moves), func(prior policy.Prior) bool {
		p := prior.Move
		return !wanted[p] || b.LibertiesAfter(p, b.Turn) == 1 && b.Code(p).Holding(b.Turn)&board.Sides != 0 && !b.Nakade(p, b.Turn)
	})
	if direct := slices.DeleteFunc(slices.Clone(q.Moves), func(prior policy.Prior) bool { return !t.areas.besideDead(prior.Move, b.Turn.Other()) }); len(direct) > 0 {
		q.Moves = direct
	}
	if len(q.Moves) == 0 {
		return board.Pass
	}
	t.limits.Playouts = min(t.limits.Playouts, settlePlayouts)
	for _, c := range e.searcher.Search(&q, t.limits).Moves {
		if c.Move != board.Pass {
			return c.Move
		}
	}
	return q.Moves[0].Move
}
