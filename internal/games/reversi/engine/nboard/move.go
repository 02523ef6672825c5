package nboard

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/rules/reversi"
)

var (
	property = regexp.MustCompile(`([A-Z]+)\[((?:\\.|[^\]])*)\]`)
	setup    = regexp.MustCompile(`^8([-*O]{64})([*O])$`)
)

// readGame gives each position of a game in GGF. Unlike a record, it stops short of a
// forced pass that is not written, since the protocol asks the engine for that too.
func readGame(ggf string) (boards []reversi.Board, err error) {
	for _, p := range property.FindAllStringSubmatch(ggf, -1) {
		switch name, value := p[1], p[2]; {
		case name == "TY" && strings.Contains(value, "a"):
			return nil, errors.New("anti-Reversi is not played")
		case name == "BO":
			boards, err = readBoard(value)
		case (name == "B" || name == "W") && boards != nil:
			boards, err = withMove(boards, value)
		}
		if err != nil {
			return nil, err
		}
	}
	if boards == nil {
		return nil, errors.New("the game has no board, BO")
	}
	return boards, nil
}

func readBoard(value string) ([]reversi.Board, error) {
	parts := setup.FindStringSubmatch(strings.ReplaceAll(value, " ", ""))
	if parts == nil {
		return nil, errors.New("BO is not 8, then 64 of -, * and O, then the side to move")
	}
	return []reversi.Board{engine.Drawn(parts[1], parts[2][0])}, nil
}

// withMove adds the position after a move such as F5, PA or f5/1.50/3.2, and before it a forced pass that was left out.
func withMove(boards []reversi.Board, text string) ([]reversi.Board, error) {
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "/")
	b := boards[len(boards)-1]
	if b.Moves() == 0 && !b.Over() {
		b = b.After(reversi.Pass)
		if boards = append(boards, b); name == "pa" || name == "pass" {
			return boards, nil
		}
	}
	if move, err := reversi.ParseSquare(name); err == nil && b.Moves().Has(move) {
		return append(boards, b.After(move)), nil
	}
	return nil, fmt.Errorf("%.20q is not a legal move", name)
}
