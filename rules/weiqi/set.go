package weiqi

import (
	"iter"
	"math/bits"
)

// A row is one word, so a set grows by shifts, and boards compare exactly, with no hash.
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

// board holds the points of each Colour, the empty ones under None.
type board [3]set

func (b *board) put(c Colour, points set) {
	for colour := range b {
		b[colour] = b[colour].without(points)
	}
	b[c] = b[c].or(points)
}

func (b *board) place(c Colour, p Point) {
	b[None][p.Y] &^= 1 << p.X
	b[c][p.Y] |= 1 << p.X
}

// neighbours may lie off the board.
func (p Point) neighbours() [4]Point {
	return [...]Point{{p.X - 1, p.Y}, {p.X + 1, p.Y}, {p.X, p.Y - 1}, {p.X, p.Y + 1}}
}

// breathes tells whether an empty point is next to p, which spares most moves the search of a chain.
func (b *board) breathes(p Point) bool {
	for _, near := range p.neighbours() {
		if b[None].has(near) {
			return true
		}
	}
	return false
}

// smothered gives the chains of a colour that hold one of the stones and have no liberty.
func (b *board) smothered(c Colour, stones set) (found set) {
	for part := range stones.parts() {
		if part.touches(b[None]) {
			continue
		}
		if chain := part.spread(b[c]); !chain.touches(b[None]) {
			found = found.or(chain)
		}
	}
	return found
}
