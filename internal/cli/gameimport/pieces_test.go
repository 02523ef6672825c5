package gameimport

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestALongFileIsCutOnlyBetweenGames(t *testing.T) {
	for _, c := range []struct {
		game        string
		joined, cut bool
	}{
		{"h8 i9 j8 k9 h10 h11 a1\n", false, true},
		{"f5d6c3d3c4f4\r\n", false, true},
		{"h8 i9 j8 k9 h10 h11\ng7 g8 g9 g10 g11\n\n", true, true},
		{"h8 i9 j8 k9 h10 h11\ng7 g8 g9 g10 g11\n", true, false},
		{"(;FF[4]GM[4]C[as in :-) (;GM[4\\] here];B[hh](;W[ii])\n(;W[ij]))\n", false, true},
		{"(;GM[Othello]PB[a]BO[8]B[f5];)", false, true},
		{"[Event \"a\"]\r\n[Black \"b\"]\r\n\r\n1. h8 i9\r\n2. j8 1-0\r\n\r\n", false, true},
		{"<p>h8 i9 j8 k9 h10 h11 a1</p>\n", false, false},
	} {
		file := strings.Repeat(c.game, 5*pieceBytes/2/len(c.game))
		count, read := 0, ""
		for p := range pieces(bufio.NewReaderSize(strings.NewReader(file), pieceBytes+windowBytes), cutter([]byte(file[:4096]), c.joined)) {
			text, err := io.ReadAll(p)
			testenv.Check(t, err)
			if len(text)%len(c.game) != 0 || p.lines != strings.Count(read, "\n") {
				t.Errorf("%q: piece %d begins after line %d and ends in %q", c.game, count, p.lines, text[len(text)-20:])
			}
			count, read = count+1, read+string(text)
		}
		if read != file || (count == 3) != c.cut {
			t.Errorf("%q: %d pieces with %d of %d bytes", c.game, count, len(read), len(file))
		}
	}
}

func TestFaultsAreCountedThroughThePieces(t *testing.T) {
	line := "h8 i9 j8 k9 h10" + strings.Repeat(" ", 1000) + "\n"
	said := load(t, newStore(t), Options{Game: "gomoku"}, "f", strings.Repeat(line, 2000)+"h8 i9 j8 k9 h8\n")
	wantSaid(t, said, "game 2001, line 2001, move 5", "twins skipped: 1999")
}

func TestAByteOrderMarkHoldsForEveryPiece(t *testing.T) {
	tree := "(;GM[4]SZ[15]RU[renju]CA[gb2312]PB[Jiří]C[" + strings.Repeat(" ", 10_000) + "];B[hh])\n"
	file := "\ufeff" + strings.Repeat(tree, 150)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(file)
	testenv.Check(t, err)
	for _, content := range []string{file, wide} {
		wantSaid(t, load(t, newStore(t), Options{}, "f", content), `"c": 1; twins skipped: 149`) // another spelling would be no twin
	}
}
