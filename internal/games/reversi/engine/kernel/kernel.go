// Package kernel has the inner loops of the search, each in portable Go and in AVX2.
// The two give the same results, down to the number of positions visited.
package kernel

import "github.com/herna-hall/herna/rules/reversi"

// Child is a position with the move that led to it. The assembly knows its layout.
type Child struct {
	Board reversi.Board
	Moves reversi.Squares // of Board
	Rank  int32           // for the caller to order by
	Move  reversi.Square
}

// Children has room for the moves of any position, reachable or not.
type Children [reversi.Size * reversi.Size]Child

// Corners are the four squares that can never be turned.
const Corners reversi.Squares = 0x8100000000000081

// nextToCorners are the three squares around each corner.
const nextToCorners reversi.Squares = 0x42c300000000c342

var quadrants = [4]reversi.Squares{0x0f0f0f0f, 0xf0f0f0f0, 0x0f0f0f0f << 32, 0xf0f0f0f0 << 32}

// Quadrant gives the quarter of the board that holds a square.
func Quadrant(s reversi.Square) reversi.Squares { return quadrants[s>>2&1|s>>4&2] }

// OddQuadrants gives the quarters with an odd number of empty squares, where the mover can hope to play last.
func OddQuadrants(b reversi.Board) (odd reversi.Squares) {
	for _, quadrant := range quadrants {
		if (b.Empty()&quadrant).Count()%2 == 1 {
			odd |= quadrant
		}
	}
	return odd
}

// LastEmpties is the most empty squares that Last takes.
const LastEmpties = 6

func expand(b reversi.Board, moves reversi.Squares, into *Children) (n int) {
	for move := range moves.All() {
		after := b.After(move)
		into[n] = Child{Board: after, Moves: after.Moves(), Move: move}
		n++
	}
	return n
}

func last(b reversi.Board, alpha int, odd reversi.Squares) (margin, nodes int) {
	if b.Empty().Count() <= 2 {
		return minimax(b), 1
	}
	moves := b.Moves()
	if moves == 0 {
		if b.Over() {
			return b.Margin(), 1
		}
		margin, nodes = last(b.After(reversi.Pass), -alpha-1, odd)
		return -margin, nodes
	}
	for margin, nodes = -127, 1; moves != 0 && margin <= alpha; {
		move := prefer(prefer(prefer(moves, odd), ^nextToCorners), Corners).First()
		moves &^= move.Set()
		reply, visited := last(b.After(move), -alpha-1, odd^Quadrant(move))
		margin, nodes = max(margin, -reply), nodes+visited
	}
	return margin, nodes
}

func prefer(moves, better reversi.Squares) reversi.Squares {
	if moves&better != 0 {
		return moves & better
	}
	return moves
}

func minimax(b reversi.Board) int {
	if b.Empty() == 0 {
		return b.Margin()
	}
	moves, best := b.Moves(), -127
	if moves == 0 {
		if b.Over() {
			return b.Margin()
		}
		return -minimax(b.After(reversi.Pass))
	}
	for move := range moves.All() {
		best = max(best, -minimax(b.After(move)))
	}
	return best
}
