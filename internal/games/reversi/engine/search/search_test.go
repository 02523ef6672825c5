package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/rules/reversi"
)

// randomBoard plays at random until so many squares are empty. The mover may have to pass, and the game may be over.
func randomBoard(random *rand.Rand, empties int) reversi.Board {
	b := reversi.Start()
	for b.Empty().Count() > empties && !b.Over() {
		moves := append(slices.Collect(b.Moves().All()), reversi.Pass)
		b = b.After(moves[random.IntN(max(1, len(moves)-1))])
	}
	return b
}

// plain is alpha-beta and nothing more, on the rules' own moves.
func plain(b reversi.Board, depth, alpha, beta int) int {
	switch moves := b.Moves(); {
	case moves == 0 && b.Over():
		return b.Margin() * Disc
	case moves == 0:
		return -plain(b.After(reversi.Pass), depth, -beta, -alpha)
	case depth == 0:
		return pattern.Fitted().Value(b, moves)
	}
	for move := range b.Moves().All() {
		if alpha = max(alpha, -plain(b.After(move), depth-1, -beta, -alpha)); alpha >= beta {
			break
		}
	}
	return alpha
}

func TestSolvedScoresAreThoseOfAPlainSearch(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), New(pattern.Fitted(), 1<<12) // so small that entries are replaced
	for i := range 130 {
		b := randomBoard(random, i%13)
		s.Search(t.Context(), b, Limits{Depth: 4}) // leaves selective results in the table
		best, every := s.Search(t.Context(), b, Limits{}), s.Search(t.Context(), b, Limits{Within: Every})
		if !best.Exact || !every.Exact || len(every.Scores) != max(1, b.Moves().Count()) || best.Scores[0].Value != every.Scores[0].Value {
			t.Fatalf("%x: %+v and %+v", b, best, every)
		}
		for _, score := range append(every.Scores, best.Scores...) {
			if want := -plain(b.After(score.Move), squares, -score.Value-1, -score.Value+1); score.Value != want {
				t.Fatalf("%x: %+v is wrong", b, score)
			}
		}
	}
}

func TestAnExhaustiveSearchIsMinimax(t *testing.T) {
	random, s := rand.New(rand.NewPCG(2, 2)), New(pattern.Fitted(), 1<<16)
	for i := range 40 {
		b, depth := randomBoard(random, 15+i), 1+i%5
		s.Forget()
		got := s.Search(t.Context(), b, Limits{Depth: depth, Exhaustive: true})
		if want := plain(b, depth, -beyond, beyond); got.Scores[0].Value != want || got.Exact {
			t.Errorf("%x to depth %d: %+v, want %d", b, depth, got, want)
		}
	}
}

func TestAHaltedSearchSpoilsNoLaterOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 5 {
		b, s := randomBoard(random, 17), New(pattern.Fitted(), 1<<20)
		want := s.Search(t.Context(), b, Limits{})
		s.Forget()
		got, halts := Result{}, -1
		for ; !got.Exact; halts++ {
			got = s.Search(t.Context(), b, Limits{Nodes: want.Nodes / 30 * (halts + 2)})
		}
		if got.Scores[0].Value != want.Scores[0].Value || halts == 0 {
			t.Errorf("%x after %d halts: %+v, want %+v", b, halts, got, want)
		}
	}
}
