package rules

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestTwinsOfAFifthMove(t *testing.T) {
	for moves, want := range map[string]string{
		"h8 h9 h10 h7":    "[i7]",
		"h8 h9 i9 i8":     "[j10]",
		"h8 h9 j10 g6":    "[]",
		"h8 h9 h10":       "[]",
		"h8 h9 h10 h7 h6": "[]",
	} {
		g, err := New(Renju, NoOpening)
		for move := range strings.FieldsSeq(moves) {
			at, _ := ParsePoint(move, g.Size())
			err = cmp.Or(err, g.Apply(Action{At: at}))
		}
		if got := fmt.Sprint(g.Twins(Point{X: 6, Y: 6})); err != nil || got != want {
			t.Errorf("after %s, g7 has the twins %s, want %s (%v)", moves, got, want, err)
		}
	}
}
