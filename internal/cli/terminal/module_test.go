package terminal

import (
	"path/filepath"
	"testing"
)

func TestReversiIsPlayedSavedAndResumed(t *testing.T) {
	options, file := Options{Variant: "reversi", Level: 1}, filepath.Join(t.TempDir(), "game.ggf")
	converse(t, options, "a1|C4|e3|f2|c6|e6|f3|g3|b3|a2|g2|h1|save "+file+"|save "+file+"|b7|hint",
		"such as f5", " 3 . . . + . . . .", "no-flip", "White (O) has no move and passes.", "Saved", "Black (X) wins 64–0.", "the game is over")
	options.File = file
	converse(t, options, "history|undo|history|redo|redo", "11.h1 12.pass\n", "10.g2\n", "nothing to redo")
}

func TestADealtOpeningIsNotUndone(t *testing.T) {
	options := Options{Variant: "reversi", Opening: "balanced", Computer: [2]bool{false, true}, Level: 1}
	converse(t, options, "undo|go|undo|undo|redo", "Moves: 8.", "nothing to undo", "Moves: 10.", "Moves: 8.", "nothing to undo", "Moves: 10.")
}
