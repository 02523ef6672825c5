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
		l := newLearner(board.TunedWeights(rule), b)
		for _, g := range someGames(t, rule, 3) {
			g.replay(b, func(turn int) {
				l.losses = Losses{}
				l.study(&sample{cells: cellsOf(b, nil), context: b.Context(), chance: 1}, false)
				trained, played := math.Exp(-l.losses.Value), float64(sigmoid(float32(b.Value())/board.ValueScale))
				if math.Abs(trained-played) > 0.02 {
					t.Fatalf("rule %d, turn %d: a chance of %.3f in training and %.3f in play", rule, turn, trained, played)
				}
			})
		}
	}
}

func TestEveryProcessorFindsTheSameSlopes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	b := board.New(board.Exact, 15)
	l := newLearner(board.TunedWeights(board.Exact), b)
	var a, c channels
	for i := range a {
		a[i], c[i] = random.Float32()-0.5, random.Float32()
	}
	cells, moves := cellsOf(b, nil), []int32{}
	for _, cell := range cells {
		l.cells[cell.At], l.pulls[cell.At], moves = cell, random.Float32()/100, append(moves, int32(cell.At))
	}
	run := func(addScaled func([]float32, []float32, float32), dot func(_, _ []float32) float32, adam func(_, _, _, _ []float32, _ *pace),
		gather func(*channels, []network.Row, *network.Cells, []int32, *pulls), scatter func([]channels, []network.Row, []network.Cell, *channels, *channels, *pulls),
	) []float32 {
		weights, momentum, variance, total, slopes := a, a, c, channels{}, make([]channels, len(l.rowSlopes))
		addScaled(weights[:], c[:], 5)
		adam(weights[:], a[:], momentum[:], variance[:], &pace{0.5, 0.1, 0.2})
		gather(&total, l.net.Table, &l.cells, moves, &l.pulls)
		scatter(slopes, l.net.Table, cells, &a, &c, &l.pulls)
		numbers := slices.Concat(weights[:], momentum[:], variance[:], total[:], []float32{dot(a[:], c[:])})
		for _, row := range cells[20].Rows {
			numbers = append(numbers, slopes[row][:]...)
		}
		return numbers
	}
	want := run(addScaledPortable, dotPortable, adamPortable, gatherPortable, scatterPortable)
	for i, got := range run(addScaled, dot, adam, gather, scatter) {
		if math.Abs(float64(got-want[i])) > 1e-4*(1+math.Abs(float64(got))) {
			t.Errorf("number %d is %v, want %v", i, got, want[i])
		}
	}
}
