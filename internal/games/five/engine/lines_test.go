package engine

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/rules"
)

func TestAProvenLineEndsWithItsFive(t *testing.T) {
	g, err := rules.NewFrom(rules.Setup{Variant: rules.Gomoku, Size: 15})
	if err != nil {
		t.Fatal(err)
	}
	play := func(moves []string) {
		for _, move := range moves {
			p, err := rules.ParsePoint(move, g.Size())
			if err != nil || g.Apply(rules.Action{At: p}) != nil {
				t.Fatalf("%s cannot be played in %v", move, moves)
			}
		}
	}
	play(strings.Fields("h8 a1 i8 a15 j9 o1 j10 o15")) // j8 makes two threes
	best := New(1<<20, 1).lines(t.Context(), g, 1, time.Minute).Candidates[0]
	if play(best.Line); !best.Proven || g.Outcome().Winner != rules.Black {
		t.Errorf("%+v ends with %+v", best, g.Outcome())
	}
}
