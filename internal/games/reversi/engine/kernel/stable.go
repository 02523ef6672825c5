package kernel

import "github.com/herna-hall/herna/rules/reversi"

const (
	sideColumns reversi.Squares = 0x8181818181818181
	endRows     reversi.Squares = 0xff000000000000ff
	border                      = sideColumns | endRows
)

// Stable gives some of the other player's discs that can never be turned: those that,
// along each of their four lines, touch the border or such a disc, or have no empty square.
func Stable(b reversi.Board) (stable reversi.Squares) {
	empty := b.Empty()
	across, down := ^lines(empty, 1)|sideColumns, ^lines(empty, 8)|endRows
	rising, falling := ^lines(empty, 7)|border, ^lines(empty, 9)|border
	for {
		grown := b.Other & (across | stable<<1 | stable>>1) & (down | stable<<8 | stable>>8) &
			(rising | stable<<7 | stable>>7) & (falling | stable<<9 | stable>>9)
		if grown == stable {
			return stable
		}
		stable = grown
	}
}

// lines gives every square that shares a line, in steps of so many squares, with one of the set.
func lines(set reversi.Squares, step uint8) reversi.Squares {
	// The squares that lie one, two and four columns or more from the left, and from the right.
	left := [3]reversi.Squares{0xfefefefefefefefe, 0xfcfcfcfcfcfcfcfc, 0xf0f0f0f0f0f0f0f0}
	right := [3]reversi.Squares{0x7f7f7f7f7f7f7f7f, 0x3f3f3f3f3f3f3f3f, 0x0f0f0f0f0f0f0f0f}
	switch step {
	case 7:
		left, right = right, left
	case 8:
		left = [3]reversi.Squares{^reversi.Squares(0), ^reversi.Squares(0), ^reversi.Squares(0)}
		right = left
	}
	set |= set<<(step&63)&left[0] | set>>(step&63)&right[0]
	set |= set<<(2*step&63)&left[1] | set>>(2*step&63)&right[1]
	return set | set<<(4*step&63)&left[2] | set>>(4*step&63)&right[2]
}
