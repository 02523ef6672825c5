package gameimport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
)

// lines gives so many games that differ in White's first move, which stands for %s.
func lines(moves string, count int) (file string) {
	for i := range count {
		file += fmt.Sprintf(moves+"\n", game.Point(i%15, 14-i/15))
	}
	return file
}

func TestTheMovesTellTheRulesOfAFileThatStatesNone(t *testing.T) {
	const (
		twoThrees = "f8 %s g8 a1 h6 c1 h7 e1" // h8 is then forbidden
		overline  = "c8 %s d8 a1 e8 c1 g8 e1 h8 g1 f8"
		captures  = "j10 %s a2 k10 a4 l10 m10 k10"
		exactly   = "(;GM[4]SZ[15]RU[gomoku];B[hh];W[aa])"
	)
	for name, c := range map[string]struct{ file, want string }{
		"bare moves":             {"h8 i9 j8\nH8 G7 G9\n", "gomoku 2, renju 2"},
		"with a faulty game":     {"h8 i9 j8\nh8 g7 g9\nh8 i9 h8\n", "gomoku 2, renju 2"},
		"play after a foul":      {lines(twoThrees+" h8 o1", 2) + "h8 i9 j8\n", "gomoku 3"},
		"fouls spared":           {lines(twoThrees+" o3 o1 1-0", 12), "renju 12"},
		"too few spared":         {lines(twoThrees+" o3 o1 1-0", 9), ""},
		"a foul or a win":        {lines(twoThrees+" h8", 1), ""},
		"one overline":           {lines(overline, 1), ""},
		"overlines that win":     {lines(overline, 3) + lines(twoThrees+" h8 o1", 1), "freestyle 4"},
		"overlines that do not":  {lines(overline+" o1", 3), "gomoku 3"},
		"pente":                  {lines(captures, 3), "pente 3"},
		"pente without an i":     {"k10 k9 n10 m9\nk10 l9 h10 m8\nk10 l10 g7 f7\n", ""},
		"Go":                     {"q16 d4 q3 d16\nr16 d4 q3 c16\n", ""},
		"the centre of 15 lines": {strings.Repeat("(;GM[4]SZ[15];B[hh];W[ig])", 3), "gomoku 1, renju 1"},
		"a named game":           {"(;GM[4]SZ[15]PB[Ann];B[hh];W[ig])", ""},
		"stated rules stay":      {exactly + "(;GM[4]SZ[15];B[hh];W[ig])", "gomoku 2, renju 1"},
		"a file past its sample": {
			lines(twoThrees+" h8 o1"+strings.Repeat(" ", sampleBytes/20), 30), "gomoku 30",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			said := load(t, s, Options{}, "f", c.file)
			var got []string
			for _, name := range []string{"gomoku", "freestyle", "renju", "pente"} {
				if total := resultsAt(t, s, game.Spec{Game: name}, "").Total; total > 0 {
					got = append(got, fmt.Sprint(name, " ", total))
				}
			}
			if strings.Join(got, ", ") != c.want || c.want != "" && !strings.Contains(said, "is taken as") {
				t.Errorf("got %q, want %q, after:\n%s", got, c.want, said)
			}
		})
	}
}
