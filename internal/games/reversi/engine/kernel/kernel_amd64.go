//go:build !purego

package kernel

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/herna-hall/herna/rules/reversi"
)

var vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// Moves is Board.Moves.
func Moves(b reversi.Board) reversi.Squares {
	if vector {
		return movesAVX2(b.Mover, b.Other)
	}
	return b.Moves()
}

// Expand makes each of the moves, and gives their number.
func Expand(b reversi.Board, moves reversi.Squares, into *Children) int {
	if vector {
		return expandAVX2(b.Mover, b.Other, moves, into)
	}
	return expand(b, moves, into)
}

// Last searches to the end. The margin is a lower bound if it is above alpha, and otherwise an upper one.
func Last(b reversi.Board, alpha int, odd reversi.Squares) (margin, nodes int) {
	if vector && b.Empty()&(b.Empty()-1) != 0 {
		return lastAVX2(b.Mover, b.Other, alpha, odd)
	}
	return last(b, alpha, odd)
}

// Read gives the indices of a board, whose mover has these moves.
func (r *Reader) Read(b reversi.Board, moves reversi.Squares, into *Indices) {
	if vector {
		readAVX2(r, b.Mover, b.Other, moves, into)
		return
	}
	r.read(b, moves, into)
}

// Sum adds up the weights that the indices name.
func (w *Weights) Sum(indices *Indices) int {
	if vector {
		return sumUnrolled(w, indices)
	}
	return w.sum(indices)
}

// Prefetch starts to bring memory into the cache.
//
//go:noescape
func Prefetch(address unsafe.Pointer)

func movesAVX2(mover, other reversi.Squares) reversi.Squares

//go:noescape
func expandAVX2(mover, other, moves reversi.Squares, into *Children) int

func lastAVX2(mover, other reversi.Squares, alpha int, odd reversi.Squares) (margin, nodes int)

//go:noescape
func readAVX2(r *Reader, mover, other, moves reversi.Squares, into *Indices)

//go:noescape
func sumUnrolled(w *Weights, indices *Indices) int

// rays has, for each square and each of its four lines, the higher squares, the lower ones, and both.
var rays [64]struct {
	higher, lower, line [4]reversi.Squares
	quadrant            reversi.Squares
	_                   [3]uint64
}

// lastFlips counts the discs turned along one line by a move on the only empty square. The index is
// one player's discs on that line; the low byte is for that player's move, the high byte for the other's.
var lastFlips [64][4][128]uint16

// Prepare fills the tables. It must be called before Expand or Last.
func Prepare() { prepare() }

var prepare = sync.OnceFunc(func() {
	for at := range reversi.Pass {
		ray := &rays[at]
		ray.quadrant = Quadrant(at)
		for way, step := range [4]uint8{1, 8, 7, 9} {
			line := lines(at.Set(), step) &^ at.Set()
			ray.line[way], ray.lower[way], ray.higher[way] = line, line&(at.Set()-1), line&^(at.Set()-1)
			// This visits the line's subsets in the order of their indices.
			for i, own := 0, reversi.Squares(0); i < 1<<line.Count(); i, own = i+1, (own-line)&line {
				mine, theirs := reversi.Board{Mover: own, Other: line &^ own}, reversi.Board{Mover: line &^ own, Other: own}
				lastFlips[at][way][i] = uint16(mine.Flips(at).Count() | theirs.Flips(at).Count()<<8)
			}
		}
	}
})
