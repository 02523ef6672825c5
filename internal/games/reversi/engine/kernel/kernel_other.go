//go:build !amd64 || purego

package kernel

import (
	"unsafe"

	"github.com/herna-hall/herna/rules/reversi"
)

// Prepare has nothing to do without vector instructions.
func Prepare() {}

// Moves is Board.Moves.
func Moves(b reversi.Board) reversi.Squares { return b.Moves() }

// Expand makes each of the moves, and gives their number.
func Expand(b reversi.Board, moves reversi.Squares, into *Children) int {
	return expand(b, moves, into)
}

// Last searches to the end. The margin is a lower bound if it is above alpha, and otherwise an upper one.
func Last(b reversi.Board, alpha int, odd reversi.Squares) (margin, nodes int) {
	return last(b, alpha, odd)
}

// Read gives the indices of a board, whose mover has these moves.
func (r *Reader) Read(b reversi.Board, moves reversi.Squares, into *Indices) { r.read(b, moves, into) }

// Sum adds up the weights that the indices name.
func (w *Weights) Sum(indices *Indices) int { return w.sum(indices) }

// Prefetch does nothing here.
func Prefetch(unsafe.Pointer) {}
