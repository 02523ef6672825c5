package board

import "slices"

// mostNakade is the size of the largest space that can be reduced to one eye.
const mostNakade = 6

// killable tells whether a connected space makes only one eye if the opponent starts, and where that starts.
func killable(space []Point) (vital Point, ok bool) {
	most, links := 0, 0
	for _, p := range space {
		neighbours := 0
		for _, q := range space {
			if gap := max(p, q) - min(p, q); gap == 1 || gap == stride {
				neighbours++
			}
		}
		if links += neighbours; neighbours > most {
			vital, most = p, neighbours
		}
	}
	hasSquare := links/2 >= len(space)
	return vital, most == len(space)-1 || hasSquare && most == len(space)-2
}

// VitalPoint decides between one eye and two in the small space around an empty point, if only a colour surrounds it. Otherwise it is Pass.
func (b *Board) VitalPoint(p Point, colour Colour) Point {
	var room [mostNakade]Point
	space := append(room[:0], p)
	for i := 0; i < len(space); i++ {
		code := b.codes[space[i]]
		if code.Holding(colour.Other())&Sides != 0 {
			return Pass
		}
		for sides := code.Holding(Empty) & Sides; sides != 0; sides &= sides - 1 {
			if q := space[i].First(sides); !slices.Contains(space, q) {
				if len(space) == mostNakade {
					return Pass
				}
				space = append(space, q)
			}
		}
	}
	if vital, ok := killable(space); ok && len(space) > 2 {
		return vital
	}
	return Pass
}

// Nakade tells whether a self-atari fills an eye space with a shape whose capture leaves one eye.
// Any other self-atari of several stones throws them away, or breaks a seki.
func (b *Board) Nakade(p Point, colour Colour) bool {
	var room [mostNakade]Point
	shape, last := append(room[:0], p), Pass
	for side := range 4 {
		switch q := p.Step(side); {
		case b.colours[q] == Empty:
			last = q
		case b.colours[q] == colour && !slices.Contains(shape, q):
			if len(shape)+b.Stones(q) > mostNakade {
				return false
			}
			for left := b.Stones(q); left > 0; q, left = b.next[q], left-1 {
				shape = append(shape, q)
			}
			if b.Liberties(q) == 2 {
				last = Point(b.liberties[b.heads[q]].sum()) - p
			}
		}
	}
	if last == Pass {
		return false
	}
	for side := range 4 {
		if q := last.Step(side); (b.colours[q] == Empty || b.colours[q] == colour) && !slices.Contains(shape, q) {
			return false
		}
	}
	_, ok := killable(shape)
	return ok
}
