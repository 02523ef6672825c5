package engine

import (
	_ "embed"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/herna-hall/herna/rules/reversi"
)

// Each line of the book has the moves that lead to a position, a colon, and the good moves there.
//
//go:embed book.txt
var bookText string

// book has the good moves of each canonical board.
var book = sync.OnceValue(func() map[reversi.Board]reversi.Squares {
	book := map[reversi.Board]reversi.Squares{}
	for line := range strings.Lines(bookText) {
		moves, good, _ := strings.Cut(line, ":")
		b := reversi.Start()
		for _, move := range squaresOf(moves) {
			b = b.After(move)
		}
		canonical, symmetry := b.Canonical()
		for _, move := range squaresOf(good) {
			book[canonical] |= symmetry.Squares(move.Set())
		}
	}
	return book
})

func bookMoves(b reversi.Board) (moves []reversi.Square) {
	canonical, _ := b.Canonical()
	for symmetry := range reversi.Symmetries {
		if symmetry.Board(canonical) == b {
			for move := range book()[canonical].All() {
				moves = append(moves, symmetry.Square(move))
			}
		}
	}
	return moves
}

// squaresOf reads the names in one of the engine's own files, which a test has checked.
func squaresOf(names string) (squares []reversi.Square) {
	for name := range strings.FieldsSeq(names) {
		square, _ := reversi.ParseSquare(name)
		squares = append(squares, square)
	}
	return squares
}

//go:embed balanced.txt
var balancedText string

var balanced = sync.OnceValue(func() []string { return strings.Split(strings.TrimSpace(balancedText), "\n") })

// Balanced draws one of the nearly even lines of eight moves, turned to any of the four first moves. None has a pass.
func Balanced(random *rand.Rand) []reversi.Square {
	line := squaresOf(balanced()[random.IntN(len(balanced()))])
	symmetry := [...]reversi.Symmetry{0, 3, 4, 7}[random.IntN(4)] // those that keep the start
	for i, move := range line {
		line[i] = symmetry.Square(move)
	}
	return line
}
