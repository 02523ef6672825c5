package engine

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

// MakeBook searches, with so many nodes each, the positions that games
// against the computer most often begin with, and balanced ones to open a swap with.
func (e *Engine) MakeBook(ctx context.Context, nodes int) *Book {
	book := &Book{index: map[string]page{}}
	for _, variant := range []rules.Variant{rules.Gomoku, rules.Freestyle, rules.Renju} {
		m := bookMaker{e, book, variant, e.Model.NewBoard(RuleOf(variant), variant.Size()), nodes}
		e.attend(m.board, 0)
		m.board.Play(board.At(variant.Size()/2, variant.Size()/2))
		m.grow(ctx, []int{2, 5})
		m.board.Undo()
		for found := 0; found < 6 && ctx.Err() == nil; {
			if m.tryBalanced(ctx) {
				found++
			}
		}
	}
	return book
}

type bookMaker struct {
	*Engine
	book    *Book
	variant rules.Variant
	board   *board.Board
	nodes   int
}

func (m *bookMaker) study(ctx context.Context, nodes int) page {
	found := m.searcher.Best(ctx, m.board, search.Limits{Nodes: nodes})
	p := page{variant: m.variant, best: rulesPoint(found.Move), score: found.Score}
	for _, stone := range m.board.Moves() {
		p.stones = append(p.stones, rulesPoint(stone))
	}
	return p
}

// grow adds this position and those after its likeliest moves, so many at each ply.
func (m *bookMaker) grow(ctx context.Context, widths []int) {
	if _, _, known := m.book.lookUp(m.board, m.random); known || ctx.Err() != nil {
		return
	}
	m.book.add(m.study(ctx, m.nodes))
	if len(widths) == 0 {
		return
	}
	for _, p := range distinct(m.board, widths[0]) {
		m.board.Play(p)
		m.grow(ctx, widths[1:])
		m.board.Undo()
	}
}

// tryBalanced adds three random stones if ever longer searches find them even.
func (m *bookMaker) tryBalanced(ctx context.Context) bool {
	for i := range 3 {
		points := m.board.Candidates(nil)
		if i == 0 {
			points = m.board.Empties(nil)
		}
		m.board.Play(points[m.random.IntN(len(points))])
		defer m.board.Undo()
	}
	var p page
	if slices.ContainsFunc([]int{m.nodes / 500, m.nodes / 20, m.nodes}, func(nodes int) bool {
		p = m.study(ctx, max(nodes, 1))
		return max(p.score, -p.score) > even
	}) {
		return false
	}
	m.book.add(p)
	return true
}
