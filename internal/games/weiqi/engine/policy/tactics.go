package policy

import (
	"math/bits"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// tactic is what a move does to a chain with one or two liberties.
type tactic int

const (
	capture tactic = iota
	rescue         // by capturing a neighbour
	escape
	atari
	counterAtari // on a neighbour of a chain with two liberties
	extend
	tactics
)

// readChain notes the tactics around a chain with one or two liberties.
func (r *Reader) readChain(chain board.Point) {
	b := r.board
	fresh := b.Chain(b.Last) == chain
	for side := 0; side < 4 && b.Last != board.Pass; side++ {
		fresh = fresh || b.Chain(b.Last.Step(side)) == chain
	}
	note := func(p board.Point, t tactic, ladder bool) {
		s := slotTactic + ((Slot(t)*sizes+sized(b.Stones(chain)))*2+bit(ladder))*2 + bit(fresh)
		r.tactics[p][t] = max(r.tactics[p][t], s)
	}
	own := b.At(chain) == b.Turn
	var room [4]board.Point
	if b.Liberties(chain) == 1 {
		caught := r.ladders.Caught(b, chain)
		if !own {
			note(b.LastLiberty(chain), capture, caught)
			return
		}
		note(b.LastLiberty(chain), escape, caught)
		for _, foe := range b.WeakFoes(room[:0], chain, 1) {
			note(b.LastLiberty(foe), rescue, b.Stones(foe) > 1)
		}
		return
	}
	one, another := b.BothLiberties(chain)
	first, second := r.ladders.Catches(b, chain, one), r.ladders.Catches(b, chain, another)
	if !own {
		note(one, atari, first)
		note(another, atari, second)
		return
	}
	for _, p := range [...]board.Point{one, another} {
		if b.LibertiesAfter(p, b.Turn) == 3 {
			note(p, extend, first || second)
		}
	}
	for _, foe := range b.WeakFoes(room[:0], chain, 2) {
		if one = b.LastLiberty(foe); b.Liberties(foe) == 2 {
			one, another = b.BothLiberties(foe)
			note(another, counterAtari, first || second)
		}
		note(one, counterAtari, first || second)
	}
}

// vitalBonus makes up for how seldom strong players leave a group's life open for long enough to learn from it.
const vitalBonus = 10

// vital tells whether a point decides between one eye and two.
func (r *Reader) vital(p board.Point) bool {
	code := r.board.Code(p)
	if bits.OnesCount16(code.Holding(board.Empty)) > 5 {
		return false
	}
	return r.board.VitalPoint(p, board.Black) == p || r.board.VitalPoint(p, board.White) == p
}

// addContact describes the weakest chain of each side that a move touches, and the liberties that it gets.
func (r *Reader) addContact(p board.Point) {
	b := r.board
	fewest, stones := [4]int{5, 5, 5, 5}, 1
	for side := range 4 {
		q := p.Step(side)
		if fewest[b.At(q)] = min(fewest[b.At(q)], b.Liberties(q)); b.At(q) == b.Turn {
			stones += b.Stones(q)
		}
	}
	after := b.LibertiesAfter(p, b.Turn)
	r.slots = append(r.slots, slotContact+Slot((after*5+fewest[b.Turn]-1)*5+fewest[b.Turn.Other()]-1)*2+bit(b.Ko != board.Pass))
	if after == 1 {
		r.slots = append(r.slots, slotSelfAtari+sized(stones)*2+bit(b.Nakade(p, b.Turn)))
	}
}
