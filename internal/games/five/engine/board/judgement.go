package board

import (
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

// voice brings the field up to date, given the cells in which it is not.
func (b *Board) voice(changed []network.Cell) {
	b.net.Voice(&b.field, changed, &b.cells)
	b.voiced, b.pooled = len(b.changes), false
}

// listen catches up with the moves made since the pool was last wanted. Many never need it: forced ones, and runs of fours.
func (b *Board) listen() *network.Pool {
	if b.voiced < len(b.changes) {
		b.voice(b.changes[b.voiced:])
	}
	if !b.pooled {
		near := b.Near()
		b.net.Listen(&b.field, &b.cells, near[:], &b.pool)
		b.pooled = true
	}
	return &b.pool
}

// Value estimates the position for the side to move, without looking ahead.
func (b *Board) Value() int {
	return b.net.Value(b.listen(), b.Context()) * ValueScale / network.ValueUnit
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
	var remote Set
	for _, p := range points {
		if !fouls || !b.Forbidden(p) {
			moves = append(moves, Move(p))
		}
		if !b.now.near.Has(p) {
			remote.Add(p)
		}
	}
	if rated := moves[first:]; len(rated) > 1 {
		var query network.Row
		b.net.Ask(b.listen(), b.Context(), &query)
		if remote != (Set{}) {
			b.net.Listen(&b.field, &b.cells, remote[:], new(network.Pool))
		}
		b.field.Rate(&query, unsafe.Slice((*int32)(&rated[0]), len(rated))) //nolint:gosec // a Move is an int32
	}
	return moves
}
