package board

import (
	"slices"
	"unsafe"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

const (
	// ValueScale is a Value of one in log-odds: about a 73% chance of winning.
	ValueScale = 200
	// PromiseScale is the difference in promise that makes a move e times likelier.
	PromiseScale = network.PromiseUnit
)

// Threatened reports whether the opponent could make an open four.
func (b *Board) Threatened() bool { return b.Count(b.turn.Other(), OpenFour) > 0 }

// Context is what the network is told beside the cells.
func (b *Board) Context() network.Context {
	us, them := b.turn&1, b.turn.Other()&1
	c := network.Context{Mover: uint8(us), Pairs: [2]uint8{min(b.now.pairs[us], PairsToWin-1), min(b.now.pairs[them], PairsToWin-1)}}
	switch n := &b.now.counts[them]; {
	case n[Five] > 0:
		c.Pressure = 3
	case n[OpenFour] > 0:
		c.Pressure = 2
	case n[FourThree]|n[DoubleThree] > 0:
		c.Pressure = 1
	}
	return c
}

// Cell is a point as the network sees it.
func (b *Board) Cell(p Point) network.Cell { return b.cells[p] }

// pool catches up with the moves made since it was last wanted. Many never need it: forced ones, and runs of fours.
func (b *Board) pool() *network.Pool {
	top, known := len(b.frames)-1, int(b.now.pooled)
	for len(b.pools) <= top {
		b.pools = append(b.pools, network.Pool{})
	}
	if known < top {
		were := b.changes[b.frames[known+1].changes:]
		if known+1 < top || b.now.captured != 0 {
			were = b.firstOfEach(were)
		}
		b.pools[top], b.now.pooled = b.pools[known], int32(top)
		b.net.Shift(&b.pools[top], were, &b.cells)
	}
	return &b.pools[top]
}

func (b *Board) firstOfEach(changes []network.Cell) []network.Cell {
	var seen [len(b.cells)]uint8
	b.firsts = slices.Grow(b.firsts[:0], len(changes))
	firsts, n := b.firsts[:len(changes)], 0
	for i := range changes {
		at := changes[i].At & 1023
		firsts[n] = changes[i]
		n += int(1 - seen[at])
		seen[at] = 1
	}
	return firsts[:n]
}

// Value estimates the position for the side to move, without looking ahead.
func (b *Board) Value() int {
	return b.net.Value(b.pool(), b.Context()) * ValueScale / network.ValueUnit
}

// Move is a point with its promise, packed so that better moves compare greater.
type Move int32

// NewMove packs a point with its promise.
func NewMove(p Point, promise int) Move { return Move(promise<<10 | int(p)) }

// Point is where the move is played.
func (m Move) Point() Point { return Point(m & 1023) }

// Promise says how likely the move is to be the best.
func (m Move) Promise() int { return int(m >> 10) }

// Promises appends a Move for each of points that the mover may play.
func (b *Board) Promises(moves []Move, points []Point) []Move {
	first, fouls := len(moves), b.rule == Renju && b.turn == Black
	for _, p := range points {
		if !fouls || !b.Forbidden(p) {
			moves = append(moves, Move(p))
		}
	}
	if rated := moves[first:]; len(rated) > 1 {
		var query network.Row
		b.net.Ask(b.pool(), b.Context(), &query)
		b.net.Rate(&query, &b.cells, unsafe.Slice((*int32)(&rated[0]), len(rated))) //nolint:gosec // a Move is an int32
	}
	return moves
}
