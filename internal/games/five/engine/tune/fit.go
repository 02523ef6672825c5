package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

// valueSample is a position's terms, and the mover's chance of winning it.
type valueSample struct {
	terms  []counted
	chance float64
}

type counted struct{ index, count uint16 }

// moveSample holds the terms of a position's moves; the first was the best.
type moveSample [][]uint16

// Losses are the cross-entropies on the tenth of the games kept out of the fit.
type Losses struct {
	Positions            int
	Value, Promise       float64
	OldValue, OldPromise float64
}

// Fit improves the profile of the given sides under one rule, by logistic
// regression for values and softmax regression for promises.
func Fit(model *board.Model, games []Game, rule board.Rule, sides ...board.Colour) (board.Profile, Losses) {
	games = slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return g.Rule != rule })
	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	heldValues, heldMoves := samples(model, games[:len(games)/10], sides, random)
	values, moves := samples(model, games[len(games)/10:], sides, random)

	profile := *model.Weights.For(rule, sides[0])
	f := new(fitter)
	for i, w := range profile {
		f.weights[i] = float64(w) / 1000
	}
	losses := Losses{Positions: len(values), OldValue: mean(heldValues, f.value), OldPromise: mean(heldMoves, f.promise)}
	descend(f, values, f.value, 16, 0.004, random)
	descend(f, moves, f.promise, 3, 0.02, random)
	losses.Value, losses.Promise = mean(heldValues, f.value), mean(heldMoves, f.promise)
	for i, w := range f.weights {
		profile[i] = int32(math.Round(w * 1000))
	}
	return profile, losses
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// chances blends each turn's score with those that followed it, as far as
// the best moves were played.
func (g *Game) chances() []float64 {
	const hindsight = 0.7
	chances := make([]float64, len(g.Turns))
	for i, turn := range slices.Backward(g.Turns) {
		chances[i] = sigmoid(float64(turn.Score) / board.ValueScale)
		if i+1 < len(chances) && turn.Played == turn.Best && !search.Decided(turn.Score) {
			chances[i] += hindsight * (1 - chances[i+1] - chances[i])
		}
	}
	return chances
}

func samples(model *board.Model, games []Game, sides []board.Colour, random *rand.Rand) (values []valueSample, moves []moveSample) {
	var terms []int
	for _, game := range games {
		b, chances := game.start(model), game.chances()
		for i, turn := range game.Turns {
			if !forced(b) && slices.Contains(sides, b.Turn()) && turn.Score < search.Win-5 {
				terms = b.ValueTerms(terms[:0])
				values = append(values, valueSample{tally(terms), chances[i]})
				if turn.Score > -search.Winning {
					moves = append(moves, sampleMoves(b, turn.Best, random))
				}
			}
			b.Play(turn.Played)
		}
	}
	return values, moves
}

func tally(terms []int) (list []counted) {
	var counts [board.WeightCount]uint16
	for _, i := range terms {
		counts[i]++
	}
	for i, n := range counts {
		if n > 0 {
			list = append(list, counted{uint16(i), n})
		}
	}
	return slices.Clone(list)
}

// sampleMoves keeps the best move's likeliest rivals and a few of the rest.
func sampleMoves(b *board.Board, best board.Point, random *rand.Rand) moveSample {
	rivals := legalMoves(b)
	slices.Sort(rivals)
	points := []board.Point{best}
	for i, m := range rivals {
		if m.Point() != best && (i >= len(rivals)-24 || random.IntN(8) == 0) {
			points = append(points, m.Point())
		}
	}
	sample := make(moveSample, len(points))
	var buffer [32]int
	for i, p := range points {
		terms := b.PromiseTerms(buffer[:0], p)
		sample[i] = make([]uint16, len(terms))
		for j, index := range terms {
			sample[i][j] = uint16(index)
		}
	}
	return sample
}

// fitter's methods give a sample's loss, and add its gradient.
type fitter struct {
	weights, gradient [board.WeightCount]float64
	odds              []float64
}

func (f *fitter) value(s valueSample) float64 {
	sum := 0.0
	for _, t := range s.terms {
		sum += f.weights[t.index] * float64(t.count)
	}
	p := max(1e-9, min(1-1e-9, sigmoid(sum)))
	for _, t := range s.terms {
		f.gradient[t.index] += (p - s.chance) * float64(t.count)
	}
	return -s.chance*math.Log(p) - (1-s.chance)*math.Log(1-p)
}

func (f *fitter) promise(s moveSample) float64 {
	total := 0.0
	f.odds = f.odds[:0]
	for _, terms := range s {
		sum := 0.0
		for _, i := range terms {
			sum += f.weights[i]
		}
		f.odds = append(f.odds, math.Exp(sum))
		total += f.odds[len(f.odds)-1]
	}
	for m, terms := range s {
		slope := f.odds[m] / total
		if m == 0 {
			slope--
		}
		for _, i := range terms {
			f.gradient[i] += slope
		}
	}
	return -math.Log(f.odds[0] / total)
}

func mean[S any](samples []S, loss func(S) float64) float64 {
	sum := 0.0
	for _, s := range samples {
		sum += loss(s)
	}
	return sum / float64(max(len(samples), 1))
}

// descend runs Adam with a falling rate. The floor under the variance keeps
// the weights of rare terms from leaping.
func descend[S any](f *fitter, samples []S, loss func(S) float64, epochs int, rate float64, random *rand.Rand) {
	const batch = 128
	var momentum, variance [board.WeightCount]float64
	step, steps := 0.0, float64(epochs*(len(samples)/batch+1))
	for range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for chunk := range slices.Chunk(samples, batch) {
			clear(f.gradient[:])
			mean(chunk, loss)
			step++
			pace, warmth := rate*(1-step/steps), 1-math.Pow(0.99, step)
			for i, g := range f.gradient {
				momentum[i] += 0.1 * (g - momentum[i])
				variance[i] += 0.01 * (g*g - variance[i])
				f.weights[i] -= pace * momentum[i] / (math.Sqrt(variance[i]/warmth) + 0.1)
			}
		}
	}
}
