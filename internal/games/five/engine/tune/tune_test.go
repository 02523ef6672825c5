package tune

import (
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

func TestAFitPredictsGamesThatItHasNotSeen(t *testing.T) {
	model, searcher, random := board.NewModel(board.Untuned()), search.New(1<<20), rand.New(rand.NewPCG(1, 1))
	var games []Game
	for range 60 {
		games = append(games, Play(t.Context(), model, searcher, board.Exact, 100, random))
	}
	_, losses := Fit(model, games, board.Exact, board.Black, board.White)
	if losses.Value >= losses.OldValue || losses.Promise >= losses.OldPromise {
		t.Errorf("%+v", losses)
	}
}
