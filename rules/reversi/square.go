// Package reversi holds the rules of Reversi on the 8×8 board. A Game plays by
// them and makes forced passes; a Board is the two bitboards that a search needs.
package reversi

import (
	"iter"
	"math/bits"
	"strconv"
)

// Size is the number of rows, and of columns.
const Size = 8

// Square is a square of the board, numbered along the rows from a1, 0, to h8, 63; or Pass.
// Row 1 is drawn at the top.
type Square uint8

// Pass is the move of a player who has no other.
const Pass Square = Size * Size

// SquareAt gives the square in a column and a row, both counted from 0.
func SquareAt(column, row int) Square { return Square(row*Size + column) }

// Column counts from 0, for a.
func (s Square) Column() int { return int(s % Size) }

// Row counts from 0, for 1.
func (s Square) Row() int { return int(s / Size) }

// String gives a name such as "f5", or "pass".
func (s Square) String() string {
	if s == Pass {
		return "pass"
	}
	return string(rune('a'+s.Column())) + strconv.Itoa(s.Row()+1)
}

// ParseSquare reads a name such as "f5" or "F5", or "pass".
func ParseSquare(name string) (Square, error) {
	if name == "pass" {
		return Pass, nil
	}
	if len(name) == 2 || len(name) == 3 {
		column := int(name[0]|0x20) - 'a'
		row, err := strconv.Atoi(name[1:])
		switch {
		case err != nil || name[1] < '1' || column < 0 || column > 'z'-'a':
		case column >= Size || row > Size:
			return 0, refuse(CodeOffBoard, "%s is off the 8×8 board", name)
		default:
			return SquareAt(column, row-1), nil
		}
	}
	return 0, refuse(CodeBadPoint, "%.20q is not a square such as f5", name)
}

// Squares is a set of squares: bit n stands for Square n.
type Squares uint64

// Set gives the set of this square alone, which for Pass is empty.
func (s Square) Set() Squares { return 1 << s }

// Has reports whether the square is in the set.
func (set Squares) Has(s Square) bool { return set&s.Set() != 0 }

// Count gives the size of the set.
func (set Squares) Count() int { return bits.OnesCount64(uint64(set)) }

// First gives the lowest square of the set, or Pass if it is empty.
func (set Squares) First() Square { return Square(bits.TrailingZeros64(uint64(set))) }

// All yields the squares from the lowest.
func (set Squares) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := set; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}
