package policy

import (
	"math/bits"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// reason is why a playout might answer the last move on a point.
type reason int

const (
	takeLast reason = iota
	takeIgnored
	takeToSave
	run
	atariLast
	gainLiberties
	atariToSave
	takeToBreathe
	vitalPoint
	reasons
)

// outcomes are the classes of how a reply fares: mostly its liberties, with 0 where a ladder decides.
const outcomes = 4

// Elsewhere is the slot of the weight against all replies.
const Elsewhere = slotElsewhere

// Reply is a tactical answer to the last move. Several may name one point.
type Reply struct {
	Move board.Point
	Slot Slot
}

// Replies finds tactical answers.
type Replies struct {
	board   *board.Board
	ladders board.Ladders
	found   [32]Reply
	count   int
}

// To lists the legal answers to the last move, which is no pass. The list lasts until the next call.
func (r *Replies) To(b *board.Board) []Reply {
	r.board, r.count = b, 0
	last, code := b.Last, b.Code(b.Last)
	switch b.Liberties(last) {
	case 1:
		r.offer(b.LastLiberty(last), takeLast, last)
	case 2:
		r.attack(last, atariLast)
	}
	seen := board.Pass
	for sides := code.Holding(b.Turn) & board.Sides; sides != 0; sides &= sides - 1 {
		if own := b.Chain(last.First(sides)); own != seen && b.Liberties(own) <= 2 {
			r.defend(own)
			seen = own
		}
	}
	for sides := code.Holding(board.Empty) & board.Sides; sides != 0; sides &= sides - 1 {
		p := last.First(sides)
		around := b.Code(p)
		if free := around.Holding(board.Empty); around.Holding(b.Turn)&board.Sides == 0 && free&board.Sides != 0 && bits.OnesCount16(free) <= 3 {
			if vital := b.VitalPoint(p, b.Turn.Other()); vital != board.Pass {
				r.add(vital, vitalPoint, b.Taken, 3)
			}
		}
	}
	if b.Before != board.Pass {
		for sides := b.Code(b.Before).Holding(b.Turn.Other()) & board.Sides; sides != 0; sides &= sides - 1 {
			if foe := b.Before.First(sides); b.Liberties(foe) == 1 && b.Chain(foe) != b.Chain(last) {
				r.offer(b.LastLiberty(foe), takeIgnored, foe)
			}
		}
	}
	return r.found[:r.count]
}

func (r *Replies) add(p board.Point, why reason, stones, outcome int) {
	if r.count < len(r.found) && p != r.board.Ko {
		r.found[r.count] = Reply{p, slotReply + (Slot(why)*sizes+sized(stones))*outcomes + Slot(outcome)}
		r.count++
	}
}

// offer adds a capture, for the sake of a chain.
func (r *Replies) offer(p board.Point, why reason, chain board.Point) {
	r.add(p, why, r.board.Stones(chain), r.board.LibertiesAfter(p, r.board.Turn))
}

// attack adds the ataris on a chain with two liberties. They are classed by the liberties that it gets by running.
func (r *Replies) attack(foe board.Point, why reason) {
	b := r.board
	p, exit := b.BothLiberties(foe)
	for range 2 {
		if b.LibertiesAfter(p, b.Turn) > 1 {
			outcome := bits.OnesCount16(b.Code(exit).Holding(board.Empty) & board.Sides)
			if b.Code(exit).Holding(b.At(foe))&board.Sides != 0 && b.LibertiesAfter(exit, b.At(foe)) == 3 {
				outcome = max(outcome, 2) + 1
			}
			r.add(p, why, b.Stones(foe), min(outcome, 3))
		}
		p, exit = exit, p
	}
}

func (r *Replies) defend(own board.Point) {
	b := r.board
	var room [3]board.Point
	foes := b.WeakFoes(room[:0], own, b.Liberties(own))
	if b.Liberties(own) == 1 {
		for _, foe := range foes {
			r.offer(b.LastLiberty(foe), takeToSave, own)
		}
		exit := b.LastLiberty(own)
		after := b.LibertiesAfter(exit, b.Turn)
		if after == 3 || after == 2 && !r.ladders.Caught(b, own) {
			r.add(exit, run, b.Stones(own), after)
		}
		return
	}
	for _, foe := range foes {
		if b.Liberties(foe) == 1 {
			r.offer(b.LastLiberty(foe), takeToBreathe, own)
		} else {
			r.attack(foe, atariToSave)
		}
	}
	one, another := b.BothLiberties(own)
	first, second := b.LibertiesAfter(one, b.Turn), b.LibertiesAfter(another, b.Turn)
	if first == 3 && !b.Code(one).Eye(b.Turn) {
		r.add(one, gainLiberties, b.Stones(own), second)
	}
	if second == 3 && !b.Code(another).Eye(b.Turn) {
		r.add(another, gainLiberties, b.Stones(own), first)
	}
}
