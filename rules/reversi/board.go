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
	inner := b.Other & innerColumns
	return (beyond(b.Mover, inner, 1) | beyond(b.Mover, inner, 7) | beyond(b.Mover, b.Other, 8) | beyond(b.Mover, inner, 9)) & b.Empty()
}

// runs gives the discs of through that are joined to one of from in steps of so many squares, upwards and downwards.
func runs(from, through Squares, step uint) (up, down Squares) {
	up, down = through&(from<<step), through&(from>>step)
	for range Size - 3 {
		up |= through & (up << step)
		down |= through & (down >> step)
	}
	return up, down
}

func beyond(from, through Squares, step uint) Squares {
	up, down := runs(from, through, step)
	return up<<step | down>>step
}

// Flips gives the discs that a move would turn: none, unless it is one of Moves.
func (b Board) Flips(at Square) (flips Squares) {
	from := at.Set() & b.Empty()
	for _, step := range [...]uint{1, 7, 8, 9} {
		through := b.Other
		if step != Size {
			through &= innerColumns
		}
		up, down := runs(from, through, step)
		if up<<step&b.Mover != 0 {
			flips |= up
		}
		if down>>step&b.Mover != 0 {
			flips |= down
		}
	}
	return flips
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
