package search

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

func opening(s *Searcher, size int) *Question {
	b := board.New(size)
	return &Question{Board: b, Komi: 7.5, Moves: s.Priors(b), Survey: s.Survey(b, 7.5, Limits{})}
}

func TestAGrownSearcherAllocatesNothingForAPlayout(t *testing.T) {
	s := New()
	q := opening(s, 9)
	if allocations := testing.AllocsPerRun(1, func() { s.Seed(1); s.Search(q, Limits{Playouts: 500}) }); allocations > 40 {
		t.Errorf("%v allocations in 500 playouts", allocations)
	}
}

func TestAFullTreeStopsGrowing(t *testing.T) {
	s := New()
	q := opening(s, 9)
	s.nodes = make([]node, mostNodes-rootChildren-children/2)
	s.expand(0, q.Moves, rootChildren)
	for range 200 {
		s.descend(q.Board)
		s.learn(board.Black, 1, 1)
	}
	if len(s.nodes) > mostNodes || s.nodes[0].visits != 200 {
		t.Errorf("%d nodes after %v visits", len(s.nodes), s.nodes[0].visits)
	}
}

// BenchmarkSearch searches the empty board, tree and all.
func BenchmarkSearch(b *testing.B) {
	const playouts = 5000
	for _, size := range []int{9, 13, 19} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := New()
			q := opening(s, size)
			for b.Loop() {
				s.Search(q, Limits{Playouts: playouts})
			}
			b.ReportMetric(playouts*float64(b.N)/b.Elapsed().Seconds(), "playouts/s")
		})
	}
}
