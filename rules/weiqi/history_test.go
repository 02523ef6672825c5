package weiqi

import (
	"strings"
	"testing"
)

func TestEqualHashesAloneRepeatNoPosition(t *testing.T) {
	moves, _ := ParsePoints(strings.Fields("a2 a1 b1 e5 e6 f5 f6 g5"), 9)
	for _, rules := range []Rules{Japanese, Chinese} {
		g, _, err := Replay(Settings{Size: 9, Rules: rules}, moves)
		if err != nil {
			t.Fatal(err)
		}
		emptied, next := Point{0, 0}, g.board
		next.place(Black, emptied)
		for i := range g.history {
			g.history[i].before = next.hash()
		}
		if _, err := g.Play(emptied); err != nil || g.Void() {
			t.Errorf("under %s rules: %v, void %v", rules, err, g.Void())
		}
	}
}
