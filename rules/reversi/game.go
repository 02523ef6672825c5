package reversi

import "slices"

// Colour is the colour of a disc or of a player.
type Colour int

// The colours. None is that of an empty square, and the winner of a draw.
const (
	None Colour = iota
	Black
	White
)

// Other gives the opponent's colour.
func (c Colour) Other() Colour { return [...]Colour{None, White, Black}[c] }

// String gives "black", "white" or "none".
func (c Colour) String() string { return [...]string{"none", "black", "white"}[c] }

// Game is a game in progress. It makes forced passes itself, so until it is over the player to move has a move.
type Game struct {
	board Board
	turn  Colour
	moves []Square
}

// New starts a game from the usual position.
func New() *Game { return &Game{board: Start(), turn: Black} }

// Setup starts a game from any position. If the player named next has no move but the other has, it begins with a pass.
func Setup(black, white Squares, next Colour) (*Game, error) {
	if both := black & white; both != 0 {
		return nil, refuse(CodeOccupied, "%v has a disc of each colour", both.First())
	}
	g := &Game{board: Board{black, white}, turn: Black}
	if next == White {
		g.board, g.turn = Board{white, black}, White
	}
	g.passIfForced()
	return g, nil
}

// Replay plays moves from the usual position, with or without their forced passes.
// After an error it gives the game as far as it went, and the index of the move refused.
func Replay(moves []Square) (g *Game, refused int, err error) {
	g = New()
	refused, err = g.PlayAll(moves)
	return g, refused, err
}

// PlayAll plays moves in which each forced pass may be written or left out.
// After an error it gives the index of the move refused; those before it stand.
func (g *Game) PlayAll(moves []Square) (refused int, err error) {
	for i, move := range moves {
		if move == Pass && g.Passed() && (i == 0 || moves[i-1] != Pass) {
			continue
		}
		if _, err := g.Play(move); err != nil {
			return i, err
		}
	}
	return 0, nil
}

// Play puts down a disc for the player to move, and gives the discs turned. If the
// opponent must then pass, it makes that pass too. After an error nothing has changed.
func (g *Game) Play(at Square) (Squares, error) {
	flips := g.board.Flips(at)
	switch {
	case g.Over():
		return 0, refuse(CodeGameOver, "the game is over")
	case at == Pass:
		return 0, refuse(CodeCannotPass, "%v has a move, and so may not pass", g.turn)
	case at > Pass:
		return 0, refuse(CodeOffBoard, "%v is off the 8×8 board", at)
	case !g.board.Empty().Has(at):
		return 0, refuse(CodeOccupied, "%v is occupied", at)
	case flips == 0:
		return 0, refuse(CodeNoFlip, "a %v disc on %v would turn none", g.turn, at)
	}
	g.make(at)
	g.passIfForced()
	return flips, nil
}

func (g *Game) make(move Square) {
	g.board, g.turn, g.moves = g.board.After(move), g.turn.Other(), append(g.moves, move)
}

func (g *Game) passIfForced() {
	if g.board.Moves() == 0 && !g.Over() {
		g.make(Pass)
	}
}

// Passed reports whether the last move was a forced pass.
func (g *Game) Passed() bool { return len(g.moves) > 0 && g.moves[len(g.moves)-1] == Pass }

// Board gives the position as the player to move sees it.
func (g *Game) Board() Board { return g.board }

// Turn gives the player to move; once the game is over, the one who would have been.
func (g *Game) Turn() Colour { return g.turn }

// Moves gives the moves so far, forced passes included, so that the colours alternate.
func (g *Game) Moves() []Square { return slices.Clone(g.moves) }

// Discs gives the squares of a colour, or for None the empty ones.
func (g *Game) Discs(c Colour) Squares {
	switch c {
	case None:
		return g.board.Empty()
	case g.turn:
		return g.board.Mover
	}
	return g.board.Other
}

// Over reports whether neither player can move.
func (g *Game) Over() bool { return g.board.Over() }

// Score gives the count if the game ends here. Empty squares go to the winner, and a draw is 32 each.
func (g *Game) Score() (black, white int) {
	margin := Board{g.Discs(Black), g.Discs(White)}.Margin()
	return (Size*Size + margin) / 2, (Size*Size - margin) / 2
}

// Winner is None until the game is over, and after a draw.
func (g *Game) Winner() Colour {
	switch black, white := g.Score(); {
	case !g.Over() || black == white:
		return None
	case black > white:
		return Black
	}
	return White
}

// Clone gives a copy that plays on independently.
func (g *Game) Clone() *Game { return &Game{g.board, g.turn, g.Moves()} }
