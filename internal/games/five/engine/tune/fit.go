package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

// Schedule says how long and how boldly to train.
type Schedule struct {
	Epochs int
	// Rate is Adam's at the start; it falls evenly to nothing.
	Rate float32
	// Batch is the number of positions for one step.
	Batch int
}

// Untrained is where training starts: longer shapes have the louder rows.
func Untrained(random *rand.Rand) *network.Weights {
	w := new(network.Weights)
	side := &w.Sides[0]
	fill := func(list []float32, most float32) {
		for i := range list {
			list[i] = most * (2*random.Float32() - 1)
		}
	}
	var own, other [16][network.Width]float32
	for s := range own {
		fill(own[s][:], 0.03*float32(s+1))
		fill(other[s][:], 0.03*float32(s+1))
	}
	for s := range side.Shapes {
		side.Shapes[s] = own[s%16]
		addScaled(side.Shapes[s][:], other[s/16][:], 1)
	}
	// An echo starts half silenced, or its clipping would have nothing to do.
	for c := network.View; c < network.Width; c++ {
		for s := range side.Shapes {
			side.Shapes[s][c] -= 0.15
		}
		for k := range w.Knights {
			w.Knights[k][c] = -0.6
		}
	}
	for c := range side.Mix {
		fill(side.Mix[c][:], 0.1)
	}
	for j := range side.Query {
		fill(side.Query[j][:], 0.1)
		fill(side.Deep[j][:], 0.2)
	}
	fill(side.Value[:], 0.2)
	fill(side.QueryBias[:], 1)
	w.Sides[1] = *side
	return w
}

// Fit improves weights by games of one rule. It gives the losses before and
// after, on the last twentieth of the games, which it keeps out of the fit.
func Fit(ctx context.Context, w *network.Weights, games []Game, schedule Schedule) (before, after Losses) {
	rule, random := games[0].Rule, rand.New(rand.NewPCG(1, 1))
	b := board.NewModel(func(board.Rule) *network.Weights { return w }).NewBoard(rule, sizeOf(rule))
	lessons, searcher := make([]lesson, len(games)), search.New(0)
	for i := range games {
		lessons[i] = newLesson(ctx, &games[i], b, searcher)
	}
	held := lessons[len(lessons)*19/20:]
	lessons = lessons[:len(lessons)-len(held)]

	f := &fitter{learner: newLearner(w, rule), board: b}
	before = f.examine(held)
	const shuffled = 1500 // games whose positions are in memory at once
	var samples []sample
	studied := 0
	for epoch := range schedule.Epochs {
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		done := epoch * len(lessons)
		for some := range slices.Chunk(lessons, shuffled) {
			samples = samples[:0]
			for _, l := range some {
				samples = l.samples(samples, b)
			}
			for i, k := range random.Perm(len(samples)) {
				f.study(&samples[k], true)
				if studied++; studied%schedule.Batch == 0 {
					progress := (float32(done) + float32(len(some)*i)/float32(len(samples))) / float32(schedule.Epochs*len(lessons))
					f.step(schedule.Rate * (1 - progress))
				}
			}
			if done += len(some); ctx.Err() != nil {
				return before, before
			}
		}
	}
	return before, f.examine(held)
}

// fitter runs Adam over a learner's slopes.
type fitter struct {
	*learner
	board              *board.Board
	momentum, variance network.Weights
	steps              float64
}

func (f *fitter) step(rate float32) {
	rule := f.board.Rule()
	f.settle(board.Lines(rule))
	lines, end := len(f.weights.Lines)*network.Width, len(f.weights.All())
	alike := rule != board.Renju // then Black's weights learn for both
	if alike {
		side := (end - lines - len(f.weights.Knights)*network.Width) / 2
		end -= side
		addScaled(f.slopes.All()[end-side:end], f.slopes.All()[end:], 1)
	}
	f.steps++
	rate *= float32(min(1, f.steps/50) * math.Sqrt(1-math.Pow(1-varianceRate, f.steps)))
	// A neighbourhood may be rare: the floor under its variance keeps it from leaping.
	f.descend(0, lines, pace{rate: rate / 4, decay: 0.1, floor: 0.05})
	f.descend(lines, end, pace{rate: rate, decay: 0.02, floor: 0.001})
	if clear(f.slopes.All()); alike {
		f.weights.Sides[1] = f.weights.Sides[0]
	}
	f.net.Load(f.weights)
}

func (f *fitter) descend(from, to int, p pace) {
	adam(f.weights.All()[from:to], f.slopes.All()[from:], f.momentum.All()[from:], f.variance.All()[from:], &p)
}

func (f *fitter) examine(lessons []lesson) Losses {
	f.losses = Losses{}
	var samples []sample
	for _, l := range lessons {
		samples = l.samples(samples[:0], f.board)
		for i := range samples {
			f.study(&samples[i], false)
		}
	}
	f.losses.Value /= float64(f.losses.Positions)
	f.losses.Promise /= float64(f.losses.Choices)
	return f.losses
}
