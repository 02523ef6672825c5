package board

import (
	"math"
	"sync"
)

const (
	// ValueScale is a Value of one in log-odds: about a 73% chance of winning.
	ValueScale = 200
	// PromiseScale is the difference in promise that makes a move e times likelier.
	PromiseScale = 8
)

// lanes is four signed 16-bit sums, added in one instruction.
type lanes int64

func (v lanes) at(i int) int {
	const half = 0x8000_8000_8000 // absorbs the borrows of negative lanes
	lane := int(int16((v + half) >> (16 * i)))
	if i < 3 {
		return int(int16(lane ^ 0x8000))
	}
	return lane
}

// entry is everything known of one cross.
type entry struct {
	values   lanes
	promises [4]int8
	threat   Threat
	counted  Threat // the threat, or forbidden
	legality legality
}

type entryTable [1 << 16]entry

// Model is a set of weights, expanded into tables as each rule is first played.
type Model struct {
	Weights      Weights
	plain, renju func() [2]*entryTable
}

// NewModel prepares w for play.
func NewModel(w Weights) *Model {
	m := &Model{Weights: w}
	m.plain = sync.OnceValue(func() [2]*entryTable {
		table := expand(&w.Plain, &w.Plain, false)
		return [2]*entryTable{table, table}
	})
	m.renju = sync.OnceValue(func() [2]*entryTable {
		return [2]*entryTable{expand(&w.RenjuBlack, &w.RenjuWhite, true), expand(&w.RenjuWhite, &w.RenjuBlack, false)}
	})
	return m
}

func (m *Model) entriesFor(rule Rule) [2]*entryTable {
	if rule == Renju {
		return m.renju()
	}
	return m.plain()
}

// expand sums the terms of one side's crosses, as seen by itself and by its opponent.
func expand(own, opponent *Profile, fouls bool) *entryTable {
	table := new(entryTable)
	var terms []int
	sum := func(p *Profile, scale, limit float64) float64 {
		var total int32
		for _, i := range terms {
			total += p[i]
		}
		return max(-limit, min(limit, math.Round(float64(total)*scale/1000)))
	}
	for i := range table {
		x, e := cross(i), &table[i]
		if twin := x.smallerTwin(); twin != x {
			*e = table[twin]
			continue
		}
		e.threat, e.legality = x.classify(fouls)
		if e.counted = e.threat; e.legality != legal && e.threat < Four {
			e.counted = forbidden
		}
		for l, p := range [4]*Profile{own, opponent, own, opponent} {
			terms = x.terms(terms[:0], valueBase+l*pointTerms, e.counted, two)
			e.values += lanes(sum(p, ValueScale, 1000)) << (16 * l)
			terms = x.terms(terms[:0], promiseBase+l*pointTerms, e.counted, dead)
			e.promises[l] = int8(sum(p, PromiseScale, math.MaxInt8))
		}
	}
	return table
}

// smallerTwin is a smaller cross with the same shapes, or x if there is none.
func (x cross) smallerTwin() cross {
	for d := range 3 {
		if a, b := x.along(d), x.along(d+1); a < b {
			return x.with(d, b).with(d+1, a)
		}
	}
	return x
}

// Threatened reports whether the opponent could make an open four.
func (b *Board) Threatened() bool { return b.Count(b.turn.Other(), OpenFour) > 0 }

// pressure grades the opponent's strongest threat.
func (b *Board) pressure() int {
	switch n := &b.now.counts[b.turn.Other()&1]; {
	case n[OpenFour] > 0:
		return 2
	case n[FourThree]|n[DoubleThree] > 0:
		return 1
	}
	return 0
}

// Value estimates the position for the side to move, without looking ahead.
func (b *Board) Value() int {
	us, them := b.turn&1, b.turn.Other()&1
	pressure, weights := b.pressure(), b.model.Weights.For(b.rule, us)
	var counts int32
	for t := Three; t <= OpenFour; t++ {
		counts += weights[countTerm(pressure, 0, t, b.now.counts[us][t])] + weights[countTerm(pressure, 1, t, b.now.counts[them][t])]
	}
	l := lane(b.Threatened(), 0)
	return b.now.values[us].at(l) + b.now.values[them].at(l+1) + int(counts)*ValueScale/1000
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
	us, them := b.turn&1, b.turn.Other()&1
	weights, l := b.model.Weights.For(b.rule, us), lane(b.Threatened(), 0)&2
	var related [2][8]int
	for i := range 2 * relations {
		related[i/relations][i%relations] = int(weights[relationBase+i]) * PromiseScale / 1000
	}
	previous, last := b.now.previous, b.now.move
	for _, p := range points {
		own := b.entry(us, p)
		if own.legality != legal && b.Forbidden(p) {
			continue
		}
		promise := int(own.promises[l]) + int(b.entry(them, p).promises[l+1])
		moves = append(moves, NewMove(p, promise+related[0][Relate(p, previous)&7]+related[1][Relate(p, last)&7]))
	}
	return moves
}
