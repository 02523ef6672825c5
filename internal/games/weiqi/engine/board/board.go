// Package board is the board on which the computer reads Go. It keeps liberties and
// neighbourhoods up to date, knows only simple ko, allocates nothing and is copied by assignment.
package board

// Board is a position.
type Board struct {
	Size int
	Turn Colour
	// Last and Before are the latest move and the one before it.
	Last, Before Point
	// Ko is where the player to move may not recapture.
	Ko Point
	// Taken is the number of stones that the latest move captured, and TakenAt one of them.
	Taken   int
	TakenAt Point

	colours [Points]Colour
	codes   [Points]Code
	// A chain is a ring through next, and is named by its head. The head of a point without a stone is Pass.
	heads, next [Points]Point
	stones      [Points]uint16
	liberties   [Points]liberties
	empties     [Points]Point
	places      [Points]uint16 // of each empty point in empties
	emptyCount  uint16
}

// New makes an empty board with Black to move.
func New(size int) *Board {
	b := &Board{Size: size, Turn: Black}
	for p := range b.colours {
		b.colours[p], b.codes[p] = Edge, 0xffff
	}
	for i := range size * size {
		b.vacate(At(i%size, i/size))
	}
	b.liberties[Pass] = plenty
	return b
}

// All visits the points of the board.
func (b *Board) All(yield func(Point) bool) {
	for y := range b.Size {
		for p, end := At(0, y), At(b.Size, y); p < end; p++ {
			if !yield(p) {
				return
			}
		}
	}
}

// At is what stands on a point.
func (b *Board) At(p Point) Colour { return b.colours[p] }

// Code describes a point's neighbours.
func (b *Board) Code(p Point) Code { return b.codes[p] }

// Empties lists the empty points, until the next move.
func (b *Board) Empties() []Point { return b.empties[:b.emptyCount] }

// Legal tells whether the player to move may play on an empty point.
func (b *Board) Legal(p Point) bool {
	return p != b.Ko && (b.codes[p].Holding(Empty)&Sides != 0 || b.LibertiesAfter(p, b.Turn) > 0)
}

// Play makes a legal move, or passes.
func (b *Board) Play(p Point) {
	mover := b.Turn
	b.Before, b.Last, b.Turn, b.Ko, b.Taken = b.Last, p, mover.Other(), Pass, 0
	if p == Pass {
		return
	}
	b.Put(p, mover)
	if b.Taken == 1 && b.Stones(p) == 1 && b.Liberties(p) == 1 {
		b.Ko = b.TakenAt
	}
}

// Put adds a stone out of turn, and removes what it captures.
func (b *Board) Put(p Point, colour Colour) {
	b.emptyCount--
	moved := b.empties[b.emptyCount]
	b.empties[b.places[p]], b.places[moved] = moved, b.places[p]
	b.paint(p, colour)
	b.credit(p, -liberty(p))
	b.heads[p], b.next[p], b.stones[p], b.liberties[p] = p, p, 1, 0
	code := b.codes[p]
	for sides := code.Holding(Empty) & Sides; sides != 0; sides &= sides - 1 {
		b.liberties[p] += liberty(p.First(sides))
	}
	for sides := code.Holding(colour) & Sides; sides != 0; sides &= sides - 1 {
		if theirs, own := b.heads[p.First(sides)], b.heads[p]; theirs != own {
			b.join(theirs, own)
		}
	}
	for sides := code.Holding(colour.Other()) & Sides; sides != 0; sides &= sides - 1 {
		if head := b.heads[p.First(sides)]; b.liberties[head] == 0 {
			b.capture(head)
		}
	}
}

func (b *Board) paint(p Point, colour Colour) {
	change := Code(b.colours[p] ^ colour)
	b.colours[p] = colour
	around := (*[2*stride + 3]Code)(b.codes[p-stride-1:])
	const centre = stride + 1
	around[centre+1] ^= change
	around[centre-1] ^= change << 2
	around[centre+stride] ^= change << 4
	around[centre-stride] ^= change << 6
	around[centre+stride+1] ^= change << 8
	around[centre-stride-1] ^= change << 10
	around[centre+stride-1] ^= change << 12
	around[centre-stride+1] ^= change << 14
}

func (b *Board) vacate(p Point) {
	b.paint(p, Empty)
	b.heads[p], b.empties[b.emptyCount], b.places[p] = Pass, p, b.emptyCount
	b.emptyCount++
}

// Owner is the colour of the stone on a point, or of all the stones beside it. It counts a board that has been played out.
func (b *Board) Owner(p Point) Colour {
	return b.colours[p] | walls[uint8(b.codes[p])]&[4]Colour{Empty: 3}[b.colours[p]&3]
}

var walls = func() (walls [256]Colour) {
	for sides := range walls {
		for _, colour := range []Colour{Black, White} {
			if (Code(sides).Holding(colour)|Code(sides).Holding(Edge))&Sides == Sides {
				walls[sides] = colour
			}
		}
	}
	return walls
}()
