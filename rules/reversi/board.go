package reversi

// Board is a position as the player to move sees it. The two sets share no square.
type Board struct{ Mover, Other Squares }

// Start is the position in which Black opens the game.
func Start() Board {
	return Board{Mover: SquareAt(3, 4).Set() | SquareAt(4, 3).Set(), Other: SquareAt(3, 3).Set() | SquareAt(4, 4).Set()}
}

// Empty gives the squares without a disc.
func (b Board) Empty() Squares { return ^(b.Mover | b.Other) }

// innerColumns leaves out columns a and h, so that no run of discs wraps from one row to the next.
const innerColumns Squares = 0x7e7e7e7e7e7e7e7e

// Moves gives the squares on which the mover may play.
func (b Board) Moves() Squares {
	from, inner := b.Mover, b.Other&innerColumns
	return b.Empty() & (above(from, inner, 1)<<1 | below(from, inner, 1)>>1 | above(from, inner, 7)<<7 | below(from, inner, 7)>>7 |
		above(from, b.Other, 8)<<8 | below(from, b.Other, 8)>>8 | above(from, inner, 9)<<9 | below(from, inner, 9)>>9)
}

// above gives the runs of up to six discs of through that start next to one of from, in steps of so many squares upwards.
func above(from, through Squares, step uint) Squares {
	run, pairs := through&(from<<step), through&(through<<step)
	run |= through & (run << step)
	run |= pairs & (run << (2 * step))
	return run | pairs&(run<<(2*step))
}

// below is above, downwards.
func below(from, through Squares, step uint) Squares {
	run, pairs := through&(from>>step), through&(through>>step)
	run |= through & (run >> step)
	run |= pairs & (run >> (2 * step))
	return run | pairs&(run>>(2*step))
}

// Flips gives the discs that a move would turn: none, unless it is one of Moves.
func (b Board) Flips(at Square) Squares {
	from, inner := at.Set()&b.Empty(), b.Other&innerColumns
	return b.flanked(above(from, inner, 1), below(from, inner, 1), 1) | b.flanked(above(from, inner, 7), below(from, inner, 7), 7) |
		b.flanked(above(from, b.Other, 8), below(from, b.Other, 8), 8) | b.flanked(above(from, inner, 9), below(from, inner, 9), 9)
}

// flanked keeps those of two runs that end at one of the mover's discs.
func (b Board) flanked(up, down Squares, step uint) Squares {
	if up<<step&b.Mover == 0 {
		up = 0
	}
	if down>>step&b.Mover == 0 {
		down = 0
	}
	return up | down
}

// After gives the board as the other player sees it after a move or Pass. It does not check that the move is legal.
func (b Board) After(move Square) Board {
	flips := b.Flips(move)
	return Board{Mover: b.Other &^ flips, Other: b.Mover | flips | move.Set()}
}

// Over reports whether neither player can move.
func (b Board) Over() bool { return b.Moves() == 0 && Board{b.Other, b.Mover}.Moves() == 0 }

// Margin is the mover's lead in discs if the game ends here. Empty squares go to the winner.
func (b Board) Margin() int {
	switch lead := b.Mover.Count() - b.Other.Count(); {
	case lead > 0:
		return lead + b.Empty().Count()
	case lead < 0:
		return lead - b.Empty().Count()
	}
	return 0
}
