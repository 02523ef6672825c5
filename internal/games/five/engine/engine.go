// Package engine is the computer player: it takes every kind of decision that
// package rules can ask for, at six levels, and reviews finished games.
package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

// DefaultTable is the size in bytes of a transposition table that suits a few seconds' thought.
const DefaultTable = 16 << 20

// Engine thinks about one position at a time.
type Engine struct {
	// Model and Book start as the ones built in. A nil Book is empty.
	Model *board.Model
	Book  *Book
	// Lavish spends all of a move's time, for a clock that does not keep what is saved.
	Lavish bool

	searcher *search.Searcher
	random   *rand.Rand
	subject  subject
}

// subject is what the searcher's memory is about.
type subject struct {
	rule        board.Rule
	size, level int
}

// New makes an engine. Its play depends only on the seed, unless time cuts a search short.
func New(tableBytes int, seed uint64) *Engine {
	return &Engine{Model: board.Tuned(), Book: builtInBook(), searcher: search.New(tableBytes), random: rand.New(rand.NewPCG(seed, 0))}
}

// Decide answers the prompt of a game that is not over. Once ctx ends it
// answers at once, with the best that it has found.
func (e *Engine) Decide(ctx context.Context, g *rules.Game, effort Effort) rules.Action {
	if effort.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, effort.Time)
		defer cancel()
	}
	b, prompt := replay(e.Model, g), g.Prompt()
	e.attend(b, effort.Level)
	if g.InOpening() {
		if action, ok := e.open(ctx, g, b, effort); ok {
			return action
		}
	}
	p := e.Move(ctx, b, restricted(g, b), effort)
	switch {
	case p != board.Pass:
		return place(p)
	case prompt.CanPass:
		return rules.Action{Kind: rules.Pass}
	}
	return place(b.Empties(nil)[0])
}

// Move chooses a stone, from among if that is not nil. It gives board.Pass
// only if every point is taken or forbidden, or to draw a game in which the opponent has passed.
func (e *Engine) Move(ctx context.Context, b *board.Board, among []board.Point, effort Effort) board.Point {
	e.attend(b, effort.Level)
	style := styles[effort.Level]
	if b.Vacant() < b.Size()*b.Size() && e.random.Float64() < style.impulsive {
		if p := e.impulse(b, among, style); p != board.Pass {
			return p
		}
	}
	if p, _, ok := e.Book.lookUp(b, e.random); ok && (among == nil || slices.Contains(among, p)) {
		return p
	}
	limits := effort.limits(1)
	limits.Among, limits.Lavish = among, e.Lavish
	return e.best(ctx, b, limits).Move
}

// best knows, as the searcher does not, that a pass may be answered by another, which draws.
func (e *Engine) best(ctx context.Context, b *board.Board, limits search.Limits) search.Result {
	found := e.searcher.Best(ctx, b, limits)
	if found.Score < 0 && limits.Among == nil && b.Passed() {
		found.Move, found.Score = board.Pass, 0
	}
	return found
}

// attend clears the searcher's memory if it is about something else: another
// rule's results would be wrong, and a higher level's too good.
func (e *Engine) attend(b *board.Board, level int) {
	if next := (subject{b.Rule(), b.Size(), level}); next != e.subject {
		e.subject = next
		e.searcher.Forget()
	}
}

// RuleOf is the engine's name for a game. It panics on one that package rules has
// not vouched for, or that the engine has yet to learn, rather than play another.
func RuleOf(v rules.Variant) board.Rule {
	switch v {
	case rules.Gomoku:
		return board.Exact
	case rules.Freestyle:
		return board.Freestyle
	case rules.Renju:
		return board.Renju
	case rules.Pente:
		return board.Pente
	}
	panic("the engine does not play " + strconv.Quote(string(v)))
}

// replay puts a game on the engine's board: any stones that it was set up with, then its moves.
func replay(model *board.Model, g *rules.Game) *board.Board {
	b, moves := model.NewBoard(RuleOf(g.Variant()), g.Size()), g.Moves()
	start := g.Clone()
	for range g.Actions() {
		start.Undo()
	}
	for _, p := range b.Empties(nil) {
		if colour := start.At(rulesPoint(p)); colour != rules.None {
			b.Put(board.Colour(colour-rules.Black), p)
		}
	}
	b.SetTurn(board.Colour(start.Prompt().Colour - rules.Black))
	for _, move := range moves {
		b.Play(PointOf(move))
	}
	return b
}

// PointOf is a move on the engine's board.
func PointOf(move rules.Action) board.Point {
	if move.Kind == rules.Pass {
		return board.Pass
	}
	return board.At(move.At.X, move.At.Y)
}

func rulesPoint(p board.Point) rules.Point { return rules.Point{X: p.X(), Y: p.Y()} }

func place(p board.Point) rules.Action {
	if p == board.Pass {
		return rules.Action{Kind: rules.Pass}
	}
	return rules.Action{Kind: rules.Place, At: rulesPoint(p)}
}

// allowed lists the empty points that the prompt accepts.
func allowed(g *rules.Game, b *board.Board) []board.Point {
	prompt := g.Prompt()
	barred := slices.Concat(prompt.Barred, g.Offers())
	return slices.DeleteFunc(b.Empties(nil), func(p board.Point) bool {
		return !prompt.Zone.Contains(rulesPoint(p), g.Size()) || slices.Contains(barred, rulesPoint(p))
	})
}

// restricted is like allowed, but nil if the prompt accepts any point.
func restricted(g *rules.Game, b *board.Board) []board.Point {
	if zone := g.Prompt().Zone; zone.Min == 0 && zone.Max < 0 {
		return nil
	}
	return allowed(g, b)
}

// chance turns a score into the percentage of the points that its side can expect.
func chance(score int) int {
	percent := int(math.Round(100 / (1 + math.Exp(-float64(score)/board.ValueScale))))
	if search.Decided(score) {
		return percent
	}
	return max(1, min(99, percent))
}
