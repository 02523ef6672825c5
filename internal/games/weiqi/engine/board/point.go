package board

import "math/bits"

// Colour is what stands on a point.
type Colour uint8

// A board is framed by points that are Edge.
const (
	Empty Colour = iota
	Black
	White
	Edge
)

// Other is the opponent of Black or White.
func (c Colour) Other() Colour { return c ^ 3 }

// Sign is 1 for Black, -1 for White and otherwise 0.
func (c Colour) Sign() float32 { return [4]float32{0, 1, -1, 0}[c&3] }

// Point is an index into a board of any size. Its rows share one column of Edge.
type Point uint16

const (
	// MaxSize is the most lines that a board has.
	MaxSize = 19
	stride  = MaxSize + 1
	// Points is the length of an array that is indexed by Point.
	Points = (MaxSize+2)*stride + 1
	// Pass is also the point that stands for none.
	Pass Point = 0
)

// At counts columns and rows from 0.
func At(x, y int) Point { return Point((y+1)*stride + x + 1) }

// XY is the inverse of At.
func (p Point) XY() (x, y int) { return int(p%stride) - 1, int(p/stride) - 1 }

// Steps lead to a point's four sides and then its four corners. The opposite of step i is i^1.
var Steps = [8][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}

var offsets = [16]int16{-1, 1, -stride, stride, -stride - 1, stride + 1, 1 - stride, stride - 1}

// Step is the neighbour by one of the Steps.
func (p Point) Step(i int) Point { return p + Point(offsets[i&7]) }

// First is the neighbour for the lowest bit of an answer of Code.Holding, or without one the point itself.
func (p Point) First(holding uint16) Point {
	return p + Point(offsets[bits.TrailingZeros16(holding)>>1&15])
}

// Code has the colours of a point's neighbours, two bits for each of the Steps.
type Code uint16

// At is the colour by one of the Steps.
func (c Code) At(step int) Colour { return Colour(c >> (2 * step & 15) & 3) }

// Holding has the bit 2*step set for each neighbour of a colour.
func (c Code) Holding(colour Colour) uint16 {
	differs := uint16(c) ^ uint16(colour)*0x5555
	return ^(differs | differs>>1) & 0x5555
}

// Sides masks the four sides in the answer of Holding.
const Sides = 0x55

// Eye tells whether an empty point is walled in by a colour, and too few of its corners are the opponent's to make it false.
func (c Code) Eye(colour Colour) bool {
	edges, foes := c.Holding(Edge), c.Holding(colour.Other())
	return (c.Holding(colour)|edges)&Sides == Sides && (foes == 0 || edges == 0 && foes&(foes-1) == 0)
}
