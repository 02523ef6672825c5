package tune

import (
	"math"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

type (
	sound    = [network.Width]float32
	channels = [network.Channels]float32
	layer    = [network.Hidden]float32
)

// promiseShare is the weight of the moves' loss beside the value's.
const promiseShare = 0.2

// learner finds samples' losses and slopes. The voices and echoes are those of play, rounding and
// all, so that training makes up for the rounding; the later layers are in floating point.
type learner struct {
	hearing
	weights, slopes *network.Weights
	net             *network.Net
	losses          Losses

	// The mover's channels come first in these.
	pool   [network.Inputs]float32
	hidden [2]layer
	moves  []int32
	near   []board.Point
}

func newLearner(w *network.Weights, rule board.Rule) *learner {
	l := &learner{weights: w, slopes: new(network.Weights), net: network.New(w, board.Lines(rule))}
	l.table, l.rowSlopes = l.net.Table, make([][2]sound, len(l.net.Table))
	return l
}

// Losses are cross-entropies, of the value and of the best move.
type Losses struct {
	Positions, Choices int
	Value, Promise     float64
}

// exchange puts the mover's channels first in each sound, or back again.
func exchange(mover uint8, list []float32) {
	for ; mover == 1 && len(list) > 0; list = list[network.Width:] {
		black, white := (*[network.View]float32)(list), (*[network.View]float32)(list[network.View:])
		*black, *white = *white, *black
	}
}

// study adds a sample's losses and, if it is to learn, its slopes.
func (l *learner) study(s *sample, learn bool) {
	l.listen(s)
	chance := l.think(s.context)
	l.losses.Positions++
	l.losses.Value -= float64(s.chance)*math.Log(float64(chance)) + float64(1-s.chance)*math.Log(float64(1-chance))
	l.choose(s)
	if learn {
		l.learn(s, chance-s.chance)
	}
	for _, at := range s.moves {
		l.pulls[at] = 0
	}
}

func (l *learner) listen(s *sample) {
	clear(l.field.Voices[:network.Margin+board.Points])
	for _, cell := range s.cells {
		l.cells[cell.At] = cell
	}
	var whole network.Pool
	l.net.Voice(&l.field, s.cells, &l.cells)
	l.net.Listen(&l.field, &l.cells, s.near[:], &whole)
	for i, x := range whole {
		l.pool[i] = float32(x) * (network.PoolGain / network.Unit)
	}
	for c := range l.maxima {
		l.maxima[c] = int8(whole[network.Channels+c] / network.MaximumGain)
	}
	exchange(s.context.Mover, l.pool[:])
}

// think fills the layers and the query, and gives the mover's chance.
func (l *learner) think(c network.Context) float32 {
	w, first, second := &l.weights.Sides[c.Mover], &l.hidden[0], &l.hidden[1]
	*first, *second, l.query = w.Pressure[c.Pressure], w.DeepBias, w.QueryBias
	for i, pairs := range c.Pairs {
		addScaled(first[:], w.Pairs[i][pairs][:], 1)
	}
	for i, x := range &l.pool {
		addScaled(first[:], w.Mix[i][:], x)
	}
	for j := range first {
		if first[j] = max(first[j], 0); first[j] > 0 {
			addScaled(second[:], w.Deep[j][:], first[j])
			addScaled(l.query[:], w.Query[j][:], first[j])
		}
	}
	for j := range second {
		second[j] = max(second[j], 0)
	}
	exchange(c.Mover, l.query[:])
	value := w.ValueBias[c.Pressure] + dot(first[:], w.Value[:]) + dot(second[:], w.Value[network.Hidden:])
	return max(1e-6, min(1-1e-6, sigmoid(value)))
}

// choose rounds the query as play does, and sets the pulls by the softmax of the promises.
func (l *learner) choose(s *sample) {
	if len(s.moves) < 2 {
		return
	}
	var rounded network.Row
	for c, q := range &l.query {
		l.query[c] = max(-network.Most, min(network.Most, q))
		rounded[c/network.Width][c%network.Width] = int8(math.RoundToEven(float64(l.query[c] * network.Unit)))
	}
	l.moves = append(l.moves[:0], s.moves...)
	l.field.Rate(&rounded, l.moves)
	top, total := slices.Max(l.moves), float32(0)
	for i, at := range s.moves {
		l.pulls[at] = odds[min(int(top>>10-l.moves[i]>>10), len(odds)-1)]
		total += l.pulls[at]
	}
	l.losses.Choices++
	l.losses.Promise -= math.Log(float64(l.pulls[s.moves[0]] / total))
	scale := promiseShare * network.QueryGain / total
	for _, at := range s.moves {
		l.pulls[at] *= scale
	}
	l.pulls[s.moves[0]] -= promiseShare * network.QueryGain
}

// odds are those of a move that promises so much less than another.
var odds = func() (table [128]float32) {
	for i := range table {
		table[i] = float32(math.Exp(-float64(i) / network.PromiseUnit))
	}
	return table
}()
