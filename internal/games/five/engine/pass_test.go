package engine

import (
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestAPassIsAnsweredByAPassOnlyWhenBehind(t *testing.T) {
	for _, c := range []struct {
		moves  string
		passes bool
		chance int
	}{
		{"h8 a1 i8 a15 j8 o1 k8 o15 pass", true, 50}, // Black has an open four
		{"h8 a1 i8 a15 j8 o1 k8 pass", false, 100},
	} {
		g := gameOf(t, rules.Renju, rules.NoOpening, c.moves)
		if got := New(1<<20, 1).Decide(t.Context(), g, Effort{Nodes: 500}); (got.Kind == rules.Pass) != c.passes {
			t.Errorf("after %s the computer plays %v", c.moves, got)
		}
		if got := New(1<<20, 1).lines(t.Context(), g, 2, 0); (got.At == "pass") != c.passes || *got.Candidates[0].Chance != c.chance && c.passes {
			t.Errorf("after %s the lines are %+v", c.moves, got)
		}
		advice, err := NewPool(1).Advise(t.Context(), g, 500)
		if err != nil || (advice.At == "pass") != c.passes || advice.Chance != c.chance {
			t.Errorf("after %s the advice is %+v, %v", c.moves, advice, err)
		}
	}
}
