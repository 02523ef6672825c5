package search

import (
	"math/bits"
	"unsafe"

	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// entry keeps its whole board, so that no collision can spoil an exact result.
type entry struct {
	board        reversi.Board
	lower, upper int16
	draft        draft
	move         reversi.Square
	age          uint8
}

// draft ranks searches by their depth, and then by their certainty.
type draft uint16

func draftOf(depth int, c certainty) draft { return draft(depth<<2) | draft(c) }

// answers tells whether a search of this draft can stand for one of another.
func (d draft) answers(wanted draft) bool { return d >= wanted && d&3 >= wanted&3 }

// bucket has the deepest entry of this age, and the latest.
type bucket [2]entry

type table struct {
	buckets []bucket
	age     uint8
}

func newTable(bytes int) table {
	return table{buckets: make([]bucket, max(1, bytes/int(unsafe.Sizeof(bucket{}))))}
}

func hash(b reversi.Board) uint64 {
	high, low := bits.Mul64(uint64(b.Mover)^0x9e3779b97f4a7c15, uint64(b.Other)^0xd6e8feb86659fd93)
	return (high ^ low) * 0x9e3779b97f4a7c15
}

func (t *table) bucket(b reversi.Board) *bucket {
	index, _ := bits.Mul64(hash(b), uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) prefetch(b reversi.Board) { kernel.Prefetch(unsafe.Pointer(t.bucket(b))) }

func (k *bucket) find(b reversi.Board) *entry {
	switch b {
	case k[0].board:
		return &k[0]
	case k[1].board:
		return &k[1]
	}
	return nil
}

// store records the value that a search between alpha and beta gave.
func (t *table) store(k *bucket, b reversi.Board, d draft, alpha, beta, value int, move reversi.Square) {
	e := k.find(b)
	switch {
	case e == nil:
		if e = &k[1]; k[0].age != t.age || k[0].draft <= d {
			k[1], e = k[0], &k[0]
		}
		*e = entry{board: b, lower: -most, upper: most, draft: d, move: move}
	case e.draft > d:
		return
	case e.draft < d || value < int(e.lower) && value < beta || value > int(e.upper) && value > alpha: // selective searches may disagree
		e.lower, e.upper, e.draft = -most, most, d
	}
	e.age = t.age
	if value < beta {
		e.upper = min(e.upper, int16(value))
	}
	if value > alpha {
		e.lower, e.move = max(e.lower, int16(value)), move
	}
}
