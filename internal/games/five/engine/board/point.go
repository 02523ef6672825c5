// Package board is the engine's own board: stones packed two bits each into
// lines, and for every empty point the shapes that a stone there would make,
// kept up to date move by move. It trades the checks of package rules for speed.
package board

import (
	"math/bits"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

// Rule says what wins.
type Rule uint8

// The rules that the engine plays.
const (
	Exact Rule = iota // exactly five
	Freestyle
	Renju
	Pente
)

// Colour is a side, and indexes the arrays kept for each.
type Colour uint8

// The two sides.
const (
	Black Colour = iota
	White
)

// Other is the opposing side.
func (c Colour) Other() Colour { return c ^ 1 }

// A line with five points of wall at each end must fit 64 bits.
const (
	MinSize = 5
	MaxSize = 22
	stride  = network.Stride
	// Points bounds every Point on a board.
	Points = MaxSize * stride
)

// Point is a place on the board.
type Point int16

// Pass is the move that places no stone, and stands for "no point".
const Pass Point = -1

// At is the point in column x and row y, both from zero.
func At(x, y int) Point { return Point(y*stride + x) }

// X is the column.
func (p Point) X() int { return int(p) & (stride - 1) }

// Y is the row.
func (p Point) Y() int { return int(p) >> 5 }

// steps lead to the next point along a row, a column and the two diagonals.
var steps = [4]Point{1, stride, stride + 1, 1 - stride}

// locate gives the line through p in direction d, and the shift that brings
// the window of eleven points around p to the low bits.
func locate(p Point, d int) (line int, shift uint) {
	x, y := p.X(), p.Y()
	switch d {
	case 0:
		return y, uint(2 * x)
	case 1:
		return 64 + x, uint(2 * y)
	case 2:
		return 128 + stride + x - y, uint(2 * x)
	}
	return 192 + x + y, uint(2 * x)
}

// pointOn is the reverse of locate, with half the shift.
func pointOn(line, place int) Point {
	switch i := line & 63; line >> 6 {
	case 0:
		return At(place, i)
	case 1:
		return At(i, place)
	case 2:
		return At(place, place+stride-i)
	default:
		return At(place, i-place)
	}
}

// Set is a set of points.
type Set [Points / 64]uint64

// Add puts p in the set.
func (s *Set) Add(p Point) { s[p>>6] |= 1 << (p & 63) }

// Has reports whether p is in the set.
func (s *Set) Has(p Point) bool { return s[p>>6]>>(p&63)&1 != 0 }

func (s *Set) flip(p Point) { s[p>>6] ^= 1 << (p & 63) }

// Append adds the set's points to list, in order.
func (s *Set) Append(list []Point) []Point {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, Point(i<<6+bits.TrailingZeros64(word)))
		}
	}
	return list
}

// Relation classes how two points lie: 1 to 4 steps apart on one line, a
// knight's move apart, or 0 for anything else.
type Relation uint8

const knight Relation = 5

var relationByOffset = func() (table [2 * 1024]Relation) {
	for dy := -4; dy <= 4; dy++ {
		for dx := -4; dx <= 4; dx++ {
			far, near := max(dx, -dx, dy, -dy), min(max(dx, -dx), max(dy, -dy))
			switch at := 1024 + dy*stride + dx; {
			case near == 0 || near == far:
				table[at] = Relation(far)
			case far == 2:
				table[at] = knight
			}
		}
	}
	return table
}()

// Relate tells how p lies to q, which may be Pass.
func Relate(p, q Point) Relation {
	if q == Pass {
		return 0
	}
	return relationByOffset[(1024+p-q)&2047]
}

// InLine reports whether the two points can belong to one five.
func (r Relation) InLine() bool { return r != 0 && r != knight }
