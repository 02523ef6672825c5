package reversi

import "math/bits"

// Symmetry is one of the eight rotations and reflections of the board, numbered from 0, the identity.
type Symmetry int

// Symmetries is the number of symmetries: range over it to visit each.
const Symmetries Symmetry = 8

// Squares gives the image of a set.
func (s Symmetry) Squares(set Squares) Squares {
	if s&1 != 0 {
		set = Squares(bits.ReverseBytes64(bits.Reverse64(uint64(set))))
	}
	if s&2 != 0 {
		set = Squares(bits.ReverseBytes64(uint64(set)))
	}
	if s&4 != 0 {
		set = set.exchange(0x00aa00aa00aa00aa, 7).exchange(0x0000cccc0000cccc, 14).exchange(0x00000000f0f0f0f0, 28)
	}
	return set
}

// exchange swaps the squares of mask with those so much higher.
func (set Squares) exchange(mask Squares, distance uint) Squares {
	differ := (set ^ set>>distance) & mask
	return set ^ differ ^ differ<<distance
}

// Square gives the image of a square. That of Pass is Pass.
func (s Symmetry) Square(square Square) Square { return s.Squares(square.Set()).First() }

// Board gives the image of a board.
func (s Symmetry) Board(b Board) Board { return Board{s.Squares(b.Mover), s.Squares(b.Other)} }

// Inverse gives the symmetry that undoes this one.
func (s Symmetry) Inverse() Symmetry {
	if s == 5 || s == 6 { // the quarter turns
		return s ^ 3
	}
	return s
}

// Canonical gives the one image that a board shares with all its images, and a symmetry that leads to it.
func (b Board) Canonical() (Board, Symmetry) {
	least, by := b, Symmetry(0)
	for s := range Symmetries {
		if image := s.Board(b); image.Mover < least.Mover || image.Mover == least.Mover && image.Other < least.Other {
			least, by = image, s
		}
	}
	return least, by
}
