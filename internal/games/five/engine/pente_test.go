package engine

import (
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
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
