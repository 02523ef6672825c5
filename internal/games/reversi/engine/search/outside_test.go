package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/rules/reversi"
)

// solveOutside checks the endings of real games against another solver's results, and gives the longest that one took.
func solveOutside(t testing.TB, mostEmpties int) (solved int, longest time.Duration) {
	text, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("HERNA_TEST_DATA"), "../../../../../../shared/data"), "reversi-go/reversi-endgames.jsonl"))
	if err != nil {
		t.Skip("no outside data: set HERNA_TEST_DATA to a folder that holds reversi-go/reversi-endgames.jsonl")
	}
	for line := range bytes.Lines(text) {
		var want struct {
			Moves, Best []string
			Score       int
		}
		g, err := reversi.New(), json.Unmarshal(line, &want)
		for i := 0; i < len(want.Moves) && err == nil; i++ {
			move, _ := reversi.ParseSquare(want.Moves[i])
			_, err = g.Play(move)
		}
		if err != nil {
			t.Fatal(err)
		}
		if g.Board().Empty().Count() > mostEmpties {
			continue
		}
		began := time.Now()
		got := New(pattern.Fitted(), 16<<20).Search(t.Context(), g.Board(), Limits{})
		solved, longest = solved+1, max(longest, time.Since(began))
		if best := got.Scores[0]; !got.Exact || best.Value != want.Score*Disc || !slices.Contains(want.Best, best.Move.String()) {
			t.Errorf("%s: %+v", line, got)
		}
	}
	return solved, longest
}

func TestOutsideEndingsAreSolved(t *testing.T) {
	if solved, _ := solveOutside(t, 16); solved == 0 {
		t.Error("none is so short")
	}
}

func BenchmarkOutsideEndings(b *testing.B) {
	for b.Loop() {
		solved, longest := solveOutside(b, squares)
		b.ReportMetric(float64(solved), "endings")
		b.ReportMetric(longest.Seconds(), "s-longest")
	}
}
