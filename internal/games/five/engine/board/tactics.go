package board

import "math/bits"

// Threat is what a stone of c would make on the empty point p.
func (b *Board) Threat(c Colour, p Point) Threat { return b.entry(c, p).threat() }

// Count is the number of points where c would make threat t, which is not Quiet.
func (b *Board) Count(c Colour, t Threat) int { return int(b.now.counts[c&1][t&15]) }

// HasFours reports whether c can make a four or better.
func (b *Board) HasFours(c Colour) bool {
	n := &b.now.counts[c&1]
	return n[Four]|n[FourPlus]|n[FourThree]|n[OpenFour]|n[Five] != 0
}

// MayFoul reports whether some point is, or looks, forbidden to c.
func (b *Board) MayFoul(c Colour) bool { return b.now.counts[c&1][forbidden] > 0 }

// Fours appends the points where c would make a four or better.
func (b *Board) Fours(c Colour, list []Point) []Point { return b.now.fours[c&1].Append(list) }

// Find gives a point where c would make t, a four or better; else Pass.
func (b *Board) Find(c Colour, t Threat) Point {
	for i, word := range &b.now.fours[c&1] {
		for ; word != 0; word &= word - 1 {
			if p := Point(i<<6 + bits.TrailingZeros64(word)); b.Threat(c, p) == t {
				return p
			}
		}
	}
	return Pass
}

// neighbour is the point that a bit of p's window in direction d stands for.
func neighbour(p Point, d, bit int) Point { return p + steps[d&3]*Point(bit>>1-middle) }

// Block gives the reply forced by a four of c on the empty point p.
func (b *Board) Block(c Colour, p Point) Point {
	for d := range 4 {
		if s := b.cross(c, p).along(d); s != four && s != openFour {
			continue
		}
		window := b.window(p, d)
		for e := empties(window) & withinFour; e != 0; e &= e - 1 {
			bit := bits.TrailingZeros64(e)
			if b.shapes.of(c, window|uint64(c+1)<<bit) == five {
				return neighbour(p, d, bit)
			}
		}
	}
	return Pass
}

// MustDefend reports whether all moves but Defences lose to an open four. In pente a capture may answer one.
func (b *Board) MustDefend() bool { return b.Threatened() && b.rule != Pente }

// Defences appends every move that does not lose at once to the opponent's
// open four: the points that stop all of them, and the mover's own fours.
func (b *Board) Defences(list []Point) []Point {
	them := b.turn.Other()
	var buffer [64]Point
	stops := b.empty
	for _, p := range b.Fours(them, buffer[:0]) {
		if b.Threat(them, p) != OpenFour {
			continue
		}
		these := b.stoppers(them, p)
		for i := range stops {
			stops[i] &= these[i]
		}
	}
	for i := range stops {
		stops[i] |= b.now.fours[b.turn][i]
	}
	return stops.Append(list)
}

// stoppers are the points where a hostile stone spoils c's open four on p.
func (b *Board) stoppers(c Colour, p Point) (stops Set) {
	stops.Add(p)
	x := b.cross(c, p)
	for d := range 4 {
		if x.along(d) < four {
			continue
		}
		window := b.window(p, d)
		for e := empties(window) & withinFour; e != 0; e &= e - 1 {
			bit := bits.TrailingZeros64(e)
			if b.entries[c][x.with(d, b.shapes.of(c, window|wall<<bit))].counted() != OpenFour {
				stops.Add(neighbour(p, d, bit))
			}
		}
	}
	return stops
}

// Forbidden reports whether the empty point p is a foul for the side to move.
func (b *Board) Forbidden(p Point) bool {
	l := b.entry(b.turn, p).legality()
	return l != legal && (l == foul || b.judgeBlack(p) == isFoul)
}

type verdict uint8

const (
	isPlain verdict = iota
	isFive
	isFoul
)

// judgeBlack rules on a black stone in renju. It reads the lines alone, so
// that it can imagine stones without the cost of a move.
func (b *Board) judgeBlack(p Point) verdict {
	var x cross
	for d := range 4 {
		x = x.with(d, b.shapes.of(Black, b.window(p, d)))
	}
	switch e := b.entries[Black][x]; {
	case e.counted() == Five:
		return isFive
	case e.legality() == foul:
		return isFoul
	case e.legality() == legal:
		return isPlain
	}
	b.toggle(p, Black)
	threes := 0
	for d := 0; d < 4 && threes < 2; d++ {
		if s := x.along(d); (s == openThree || s == wideOpenThree) && b.trueThree(p, d) {
			threes++
		}
	}
	b.toggle(p, Black)
	if threes > 1 {
		return isFoul
	}
	return isPlain
}

// trueThree reports whether Black may make a straight four of the three through p.
func (b *Board) trueThree(p Point, d int) bool {
	window := b.window(p, d)
	for e := empties(window) & withinFour; e != 0; e &= e - 1 {
		bit := bits.TrailingZeros64(e)
		if b.shapes.of(Black, window|1<<bit) == openFour && b.judgeBlack(neighbour(p, d, bit)) == isPlain {
			return true
		}
	}
	return false
}
