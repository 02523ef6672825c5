package terminal

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

var twoPeople = Options{Variant: rules.Gomoku, Opening: rules.NoOpening, Level: 1}

// converse types the lines, separated by |, and wants the texts in the output in order.
func converse(t *testing.T, options Options, typed string, texts ...string) {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), strings.NewReader(strings.ReplaceAll(typed, "|", "\r\n")), &out, options); err != nil {
		t.Fatal(err)
	}
	rest := out.String()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing from:\n%s", text, out.String())
		}
	}
}

func TestTwoPeoplePlayToTheEnd(t *testing.T) {
	converse(t, twoPeople, "H8|h8|z1|a1|h9|a2|h10|a3|h11|a4|hint|h12|history",
		" 8  . . . . . . .(X). .", "occupied", "try help", "Hint: h", "Black (X) wins with h", "1.h8 2.a1 3.h9")
}

func TestUndoAndRedoStepOverTheComputer(t *testing.T) {
	options := twoPeople
	options.Computer[rules.Second] = true
	converse(t, options, "undo|h8|undo|history|redo|history|redo", "nothing to undo", "Computer: ", "No moves yet", "1.h8 2.", "nothing to redo")
}

func TestTheComputerPlaysItself(t *testing.T) {
	converse(t, Options{Variant: rules.Renju, Opening: rules.Taraguchi10, Computer: [2]bool{true, true}, Level: 2}, "", "Computer: h8", "choose:", " wins")
}

func TestASavedOpeningIsResumedAndReplayed(t *testing.T) {
	for _, name := range []string{"a game.txt", "game.SGF"} {
		file := filepath.Join(t.TempDir(), name)
		converse(t, Options{Variant: rules.Renju, Opening: rules.Soosorv8}, "h8|h9|i9|white|g7|2|black|i8|save "+file, "declare 1 to 8", "Saved")
		converse(t, twoPeople, "load "+file+"|a1|a1|history|replay|||q", "offer a fifth move (1 left)", "pick one of [i8 a1]", "5.pick:a1", "3 of 10: i9")
	}
}

func TestSavingAsksBeforeReplacingAFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.sgf")
	converse(t, twoPeople, "h8|save "+file+"|h9|save "+file, "Saved", "Saved")
	converse(t, twoPeople, "a1|save "+file+"|load "+file+"|history", "exists", "1.h8 2.h9")
	converse(t, twoPeople, "a1|save "+file+"|save "+file+"|load "+file+"|history", "exists", "Saved", "1.a1")
}

func TestAFailedLoadKeepsTheGame(t *testing.T) {
	converse(t, twoPeople, "h8|load nowhere.sgf|load terminal_test.go|save|history", "nowhere.sgf: ", "terminal_test.go: ", "name a file", "1.h8")
}
