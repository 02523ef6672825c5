package tune

import (
	"math"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
)

// Fit is a least-squares fit by stochastic gradient descent. A weight is the sum of a part for its knot
// and a part that all knots share, so that a pattern rare in one phase borrows from the others.
type Fit [][pattern.Knots + 1]float32

const shared = pattern.Knots

// NewFit starts from weights of zero.
func NewFit() Fit { return make(Fit, pattern.Slots()) }

// Learn goes through the samples so many times, in steps that shrink evenly from rate to nothing.
func (f Fit) Learn(samples []Sample, epochs int, rate float32, random *rand.Rand) {
	var features pattern.Features
	steps := epochs * len(samples)
	for left := steps; left > 0; {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for _, sample := range samples {
			features.Read(sample.Board)
			knot, share := pattern.Blend(sample.Board.Empty().Count())
			miss := sample.Margin
			for _, slot := range features {
				w := &f[slot]
				miss -= w[shared] + w[knot] + share*(w[knot+1]-w[knot])
			}
			step := miss * rate * float32(left) / float32(steps)
			for _, slot := range features {
				w := &f[slot]
				w[shared] += step / 2
				w[knot] += step * (1 - share)
				w[knot+1] += step * share
			}
			left--
		}
	}
}

// Model rounds the weights.
func (f Fit) Model() pattern.Model {
	m := pattern.NewModel()
	for slot, w := range f {
		for knot := range m {
			m[knot][slot] = int16(math.Round(float64(w[shared]+w[knot]) * pattern.Grain))
		}
	}
	return m
}

// Errors gives the root mean square error, in discs, for each ten numbers of empty squares.
func Errors(values *pattern.Evaluator, samples []Sample) (errors [6]float64) {
	var counts [len(errors)]float64
	for _, sample := range samples {
		miss := float64(sample.Margin) - float64(values.Value(sample.Board, sample.Board.Moves()))/pattern.Disc
		tens := (sample.Board.Empty().Count() - 1) / 10
		errors[tens], counts[tens] = errors[tens]+miss*miss, counts[tens]+1
	}
	for tens := range errors {
		errors[tens] = math.Sqrt(errors[tens] / max(counts[tens], 1))
	}
	return errors
}
