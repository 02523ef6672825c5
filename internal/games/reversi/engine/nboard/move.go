package nboard

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/rules/reversi"
)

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
