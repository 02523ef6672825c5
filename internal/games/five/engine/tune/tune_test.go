package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

func someGames(t *testing.T, rule board.Rule, n int) (games []Game) {
	searcher, random := search.New(0), rand.New(rand.NewPCG(1, 1))
	for range n {
		games = append(games, Play(t.Context(), board.Tuned(), searcher, rule, 20, random))
	}
	return games
}

func TestAFitPredictsGamesThatItHasNotSeen(t *testing.T) {
	before, after := Fit(t.Context(), Untrained(rand.New(rand.NewPCG(1, 1))), someGames(t, board.Exact, 100), Schedule{Epochs: 2, Rate: 0.02, Batch: 128})
	if after.Value >= before.Value || after.Promise >= before.Promise {
		t.Errorf("the losses went from %+v to %+v", before, after)
	}
}

// Training computes the later layers in floating point, and play in integers.
func TestTrainingSeesTheValuesThatPlayDoes(t *testing.T) {
	for _, rule := range []board.Rule{board.Exact, board.Renju, board.Pente} {
		b := board.New(rule, sizeOf(rule))
		l := newLearner(board.TunedWeights(rule), rule)
		for _, g := range someGames(t, rule, 3) {
			g.replay(b, func(turn int) {
				l.losses = Losses{}
				var s sample
				s.take(b, 1)
				l.study(&s, false)
				trained, played := math.Exp(-l.losses.Value), float64(sigmoid(float32(b.Value())/board.ValueScale))
				if math.Abs(trained-played) > 0.02 {
					t.Fatalf("rule %d, turn %d: a chance of %.3f in training and %.3f in play", rule, turn, trained, played)
				}
			})
		}
	}
}

// kernels are those of one processor.
type kernels struct {
	addScaled     func(_, _ []float32, _ float32)
	dot           func(_, _ []float32) float32
	adam          func(_, _, _, _ []float32, _ *pace)
	gather        func(*hearing, []int32, *channels)
	scatterEchoes func(*hearing, []board.Point)
	scatterVoices func(*hearing, []network.Cell)
}

// numbers puts all of them to work on a position that has been studied.
func (k kernels) numbers(h hearing, s *sample) []float32 {
	weights, momentum, variance, total := h.query, h.query, channels{}, channels{}
	k.addScaled(weights[:], h.poolSlope[:], 5)
	k.adam(weights[:], h.query[:], momentum[:], variance[:], &pace{0.5, 0.1, 0.2})
	k.gather(&h, s.moves, &total)
	h.rowSlopes = make([][2]sound, len(h.rowSlopes))
	k.scatterEchoes(&h, s.near.Append(nil))
	k.scatterVoices(&h, s.cells)
	numbers := slices.Concat(weights[:], momentum[:], variance[:], total[:], []float32{k.dot(h.query[:], h.poolSlope[:])})
	for _, row := range h.rowSlopes {
		numbers = append(append(numbers, row[0][:]...), row[1][:]...)
	}
	return numbers
}

func TestEveryProcessorFindsTheSameSlopes(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 1)), board.New(board.Exact, 15)
	for _, p := range []board.Point{board.At(1, 1), board.At(2, 2), board.At(1, 3), board.At(3, 2), board.At(13, 12), board.At(13, 13)} {
		b.Play(p)
	}
	var s sample
	s.take(b, 1)
	l := newLearner(board.TunedWeights(board.Exact), board.Exact)
	l.study(&s, true)
	for _, p := range b.Candidates(nil) {
		l.pulls[p], s.moves = random.Float32()/100, append(s.moves, int32(p))
	}
	want := kernels{addScaledPortable, dotPortable, adamPortable, gatherPortable, scatterEchoesPortable, scatterVoicesPortable}.numbers(l.hearing, &s)
	for i, got := range (kernels{addScaled, dot, adam, gather, scatterEchoes, scatterVoices}).numbers(l.hearing, &s) {
		if math.Abs(float64(got-want[i])) > 1e-4*(1+math.Abs(float64(got))) {
			t.Fatalf("number %d is %v, want %v", i, got, want[i])
		}
	}
}
