package terminal

import (
	"os"
	"path/filepath"
	"strings"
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

func TestASeedRepeatsAGameOfReversi(t *testing.T) {
	played := func(seed uint64) string {
		var out strings.Builder
		options := Options{Variant: "reversi", Opening: "balanced", Computer: [2]bool{true, true}, Level: 2, Seed: seed}
		if err := Run(t.Context(), strings.NewReader("history"), &out, options); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	if once := played(1); once != played(1) || once == played(2) {
		t.Error("the games do not follow their seeds")
	}
}

func TestATranscriptIsNotLoadedAsGomoku(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.txt")
	if err := os.WriteFile(file, []byte("f5d6c3"), 0o600); err != nil {
		t.Fatal(err)
	}
	converse(t, Options{Variant: "gomoku", Opening: "none", Level: 1}, "load "+file, "it is a game of reversi")
}

func TestAFileThatMayBeCutShortIsLoadedWithANote(t *testing.T) {
	for options, text := range map[Options]string{
		{Variant: "gomoku", Opening: "none", Level: 1}: "(;GM[4]SZ[15];B[hh];W[hi]",
		{Variant: "reversi", Level: 1}:                 "(;GM[2]SZ[8];B[f5];W[d6]",
		{Variant: "go", Level: 1}:                      "(;GM[1]SZ[9];B[cc];W[gg]",
	} {
		file := filepath.Join(t.TempDir(), "game.sgf")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		converse(t, options, "load "+file, "cut short")
	}
}
