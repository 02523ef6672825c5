package weiqi

import (
	"iter"
	"math/bits"
)

// A row is one word, so a set grows by shifts, and boards compare exactly.
type set [maxSize]uint32

const maxSize = 19

func setOf(points ...Point) (s set) {
	for _, p := range points {
		s[p.Y] |= 1 << p.X
	}
	return s
}

func wholeBoard(size int) (s set) {
	for y := range size {
		s[y] = 1<<size - 1
	}
	return s
}

func (s set) has(p Point) bool { return p.On(maxSize) && s[p.Y]>>p.X&1 != 0 }

func (s set) empty() bool { return s == set{} }

func (s set) or(t set) set {
	for y := range s {
		s[y] |= t[y]
	}
	return s
}

func (s set) and(t set) set {
	for y := range s {
		s[y] &= t[y]
	}
	return s
}

func (s set) without(t set) set {
	for y := range s {
		s[y] &^= t[y]
	}
	return s
}

func (s set) count() (n int) {
	for _, row := range s {
		n += bits.OnesCount32(row)
	}
	return n
}

// beside gives the points of among that are next to a point of s.
func (s set) beside(among set) set {
	for y, row := range s {
		near := row<<1 | row>>1
		if y > 0 {
			near |= s[y-1]
		}
		if y < maxSize-1 {
			near |= s[y+1]
		}
		among[y] &= near
	}
	return among
}

func (s set) touches(t set) bool { return !s.beside(t).empty() }

// spread gives s and all that it reaches by steps over the points of through.
func (s set) spread(through set) set {
	for {
		wider := s.or(s.beside(through))
		if wider == s {
			return s
		}
		s = wider
	}
}

// parts yields the connected parts of s.
func (s set) parts() iter.Seq[set] {
	return func(yield func(set) bool) {
		rest := s
		for y := range rest {
			for rest[y] != 0 {
				part := setOf(Point{bits.TrailingZeros32(rest[y]), y}).spread(rest)
				if !yield(part) {
					return
				}
				rest = rest.without(part)
			}
		}
	}
}

// points lists the set row by row from the bottom left.
func (s set) points() []Point {
	var points []Point
	for y, row := range s {
		for ; row != 0; row &= row - 1 {
			points = append(points, Point{bits.TrailingZeros32(row), y})
		}
	}
	return points
}
