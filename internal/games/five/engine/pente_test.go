package engine

import (
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

func TestAPenteReviewFindsAWinInTwo(t *testing.T) {
	g := gameOf(t, rules.Pente, rules.NoOpening, "j10 l12 h10 k10 h8 k11 m13 i9 f10 n12 f8 p12 g9 s15 a1")
	r, pool := NewReviewer(g, rules.White, 3000), NewPool(1)
	for done, total := r.Progress(); done < total; done, total = r.Progress() {
		if err := r.Study(t.Context(), pool, 0); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.ContainsFunc(r.Missed, func(m game.Mistake) bool { return m.Move == 15 && len(m.Better) == 3 && m.Slower }) {
		t.Errorf("the missed wins are %+v", r.Missed)
	}
}

// The engine plays itself, and package rules answers each short win that it proves in every legal way.
func TestPenteProofsHoldAgainstEveryDefence(t *testing.T) {
	checked := map[int]int{} // by the length of the win
	for seed := range uint64(6) {
		e, g := New(1<<20, seed), gameOf(t, rules.Pente, rules.NoOpening, "j10")
		prove := func(depth int) (search.Result, bool) {
			return e.searcher.Prove(t.Context(), replay(e.Model, g), search.Limits{Depth: depth, Nodes: 20_000})
		}
		for !g.Outcome().Over {
			if found, proven := prove(3); proven && found.Score < search.Win-1 && found.Score >= search.Win-5 && checked[search.Win-found.Score] < 3 {
				checked[search.Win-found.Score]++
				play(t, g, place(found.Move))
				for _, p := range replay(e.Model, g).Empties(nil) {
					play(t, g, place(p))
					if rest, proven := prove(2); g.Outcome().Over || !proven || rest.Score < found.Score+2 {
						t.Fatalf("the last move of %v refutes the one before", g.Moves())
					}
					g.Undo()
				}
				g.Undo()
			}
			play(t, g, e.Decide(t.Context(), g, Effort{Level: 2}))
		}
	}
	if checked[3] == 0 || checked[5] == 0 {
		t.Errorf("wins in two and in three moves should have come up: %v", checked)
	}
}

func play(t *testing.T, g *rules.Game, action rules.Action) {
	t.Helper()
	if err := g.Apply(action); err != nil {
		t.Fatal(err)
	}
}
