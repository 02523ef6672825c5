// Package plain has second, simple solvers, by which tests check puzzles. They are built on the
// packages of rules alone, and share no code with the engines or with the solvers that made the puzzles.
package plain

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/rules/reversi"
)

// Result is what a legal move leads to.
type Result struct {
	Move  string
	Shown string // "win", "draw" or "loss" for the one who makes it; "" if nothing was proven
	Nodes int    // that it took
}

// Reversi solves every move of the position after some moves.
func Reversi(moves []string) (results []Result, err error) {
	squares := make([]reversi.Square, len(moves))
	for i, move := range moves {
		if squares[i], err = reversi.ParseSquare(move); err != nil {
			return nil, err
		}
	}
	g, _, err := reversi.Replay(squares)
	if err != nil {
		return nil, err
	}
	for move := range g.Board().Moves().All() {
		shown := [...]string{"win", "draw", "loss"}[1+result(g.Board().After(move), -1, 1)]
		results = append(results, Result{Move: move.String(), Shown: shown})
	}
	return results, nil
}

// result is 1, 0 or -1 as the mover wins, draws or loses, kept within two bounds.
func result(b reversi.Board, least, most int) int {
	switch {
	case b.Over():
		return max(least, min(most, cmp.Compare(b.Margin(), 0)))
	case b.Moves() == 0:
		return -result(b.After(reversi.Pass), -most, -least)
	}
	next := make([]reversi.Board, 0, 16)
	for move := range b.Moves().All() {
		next = append(next, b.After(move))
	}
	if b.Empty().Count() > 5 {
		slices.SortFunc(next, func(a, b reversi.Board) int { return a.Moves().Count() - b.Moves().Count() })
	}
	for i := 0; i < len(next) && least < most; i++ {
		least = -result(next[i], -most, -least)
	}
	return least
}
