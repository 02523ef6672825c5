package record

import (
	"errors"

	"github.com/herna-hall/herna/rules/reversi"
)

// Boards gives each position of the first game in a text of GGF. Unlike a Game, it stops short
// of a last forced pass that is not written, since the NBoard protocol asks an engine for that too.
func Boards(ggf string) ([]reversi.Board, error) {
	for d := range readTrees(ggf) {
		if d.fault != nil {
			return nil, errors.New(d.fault.Reason)
		}
		boards, moves := []reversi.Board{d.Start.Board()}, d.now.Moves()
		if d.Start.Passed() {
			boards[0] = boards[0].After(reversi.Pass) // which undoes it
		}
		if d.now.Passed() && !d.passed {
			moves = moves[:len(moves)-1]
		}
		for i, move := range moves {
			boards = append(boards, boards[i].After(move))
		}
		return boards, nil
	}
	return nil, errors.New("this is no game in GGF")
}
