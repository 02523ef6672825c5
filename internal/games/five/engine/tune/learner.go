package tune

import (
	"math"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

type channels = [network.Channels]float32

// promiseShare is the weight of the moves' loss beside the value's.
const promiseShare = 0.2

// learner finds samples' losses and slopes. The first layer is the one that plays, rounding and
// all, so that training makes up for the rounding; the later ones are in floating point.
type learner struct {
	weights, slopes *network.Weights
	net             *network.Net
	rowSlopes       []channels
	// empty is the empty board, whose pool is taken from every other.
	empty      []network.Cell
	emptySlope channels

	cells  network.Cells
	moves  []int32
	pulls  pulls // the slope of each point's promise
	losses Losses
}

// newLearner takes an empty board.
func newLearner(w *network.Weights, b *board.Board) *learner {
	net := network.New(w, board.Lines(b.Rule()))
	return &learner{weights: w, slopes: new(network.Weights), net: net, rowSlopes: make([]channels, len(net.Table)), empty: cellsOf(b, nil)}
}

// Losses are cross-entropies, of the value and of the best move.
type Losses struct {
	Positions, Choices int
	Value, Promise     float64
}

// exchange puts the mover's channels first, or back again.
func exchange(mover uint8, c *channels) {
	if mover == 1 {
		black, white := (*[network.Width]float32)(c[:]), (*[network.Width]float32)(c[network.Width:])
		*black, *white = *white, *black
	}
}

// study adds a sample's losses and, if it is to learn, its slopes.
func (l *learner) study(s *sample, learn bool) {
	for _, cell := range l.empty {
		l.cells[cell.At] = network.Cell{}
	}
	for _, cell := range s.cells {
		l.cells[cell.At] = cell
	}
	var whole network.Pool
	l.net.Shift(&whole, l.empty, &l.cells)
	var pool channels
	for c, sum := range whole {
		pool[c] = float32(sum) * (network.PoolGain / network.Unit)
	}
	exchange(s.context.Mover, &pool)

	w := &l.weights.Sides[s.context.Mover]
	hidden := w.Pressure[s.context.Pressure]
	for i, pairs := range s.context.Pairs {
		addScaled(hidden[:], w.Pairs[i][pairs][:], 1)
	}
	for c, x := range pool {
		addScaled(hidden[:], w.Mix[c][:], x)
	}
	query := w.QueryBias
	for j := range hidden {
		if hidden[j] = max(hidden[j], 0); hidden[j] > 0 {
			addScaled(query[:], w.Query[j][:], hidden[j])
		}
	}
	chance := max(1e-6, min(1-1e-6, sigmoid(w.ValueBias[s.context.Pressure]+dot(hidden[:], w.Value[:]))))
	l.losses.Positions++
	l.losses.Value -= float64(s.chance)*math.Log(float64(chance)) + float64(1-s.chance)*math.Log(float64(1-chance))
	exchange(s.context.Mover, &query)
	l.choose(s, &query)
	if learn {
		l.learn(s, &pool, &query, &hidden, chance-s.chance)
	}
	for _, at := range s.moves {
		l.pulls[at] = 0
	}
}

// choose rounds the query as play does, and sets the pulls by the softmax of the promises.
func (l *learner) choose(s *sample, query *channels) {
	if len(s.moves) < 2 {
		return
	}
	var rounded network.Row
	for c, q := range query {
		query[c] = max(-network.Most, min(network.Most, q))
		rounded[c] = int8(math.RoundToEven(float64(query[c] * network.Unit)))
	}
	l.moves = append(l.moves[:0], s.moves...)
	l.net.Rate(&rounded, &l.cells, l.moves)
	top, total := slices.Max(l.moves), float32(0)
	for i, at := range s.moves {
		l.pulls[at] = odds[min(int(top>>10-l.moves[i]>>10), len(odds)-1)]
		total += l.pulls[at]
	}
	l.losses.Choices++
	l.losses.Promise -= math.Log(float64(l.pulls[s.moves[0]] / total))
	for _, at := range s.moves {
		l.pulls[at] *= promiseShare * network.QueryGain / total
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

// learn carries the errors back through the layers.
func (l *learner) learn(s *sample, pool, query *channels, hidden *[network.Hidden]float32, miss float32) {
	mover := s.context.Mover
	w, slopes := &l.weights.Sides[mover], &l.slopes.Sides[mover]
	var querySlope, poolSlope channels
	gather(&querySlope, l.net.Table, &l.cells, s.moves, &l.pulls)
	for c, q := range query {
		if querySlope[c] /= network.Unit; q*querySlope[c] < 0 && max(q, -q) >= network.Most {
			querySlope[c] = 0
		}
	}
	exchange(mover, &querySlope)
	addScaled(slopes.QueryBias[:], querySlope[:], 1)
	addScaled(slopes.Value[:], hidden[:], miss)
	slopes.ValueBias[s.context.Pressure] += miss

	var hiddenSlope [network.Hidden]float32
	for j, x := range hidden {
		if x > 0 {
			hiddenSlope[j] = miss*w.Value[j] + dot(querySlope[:], w.Query[j][:])
			addScaled(slopes.Query[j][:], querySlope[:], x)
		}
	}
	addScaled(slopes.Pressure[s.context.Pressure][:], hiddenSlope[:], 1)
	for i, pairs := range s.context.Pairs {
		addScaled(slopes.Pairs[i][pairs][:], hiddenSlope[:], 1)
	}
	for c, x := range pool {
		poolSlope[c] = dot(hiddenSlope[:], w.Mix[c][:]) * network.PoolGain
		addScaled(slopes.Mix[c][:], hiddenSlope[:], x)
	}
	exchange(mover, &poolSlope)
	addScaled(l.emptySlope[:], poolSlope[:], -1)
	scatter(l.rowSlopes, l.net.Table, s.cells, &poolSlope, query, &l.pulls)
}

// settle hands the rows' slopes to the weights that the rows are made of.
func (l *learner) settle(lines []network.Line) {
	scatter(l.rowSlopes, l.net.Table, l.empty, &l.emptySlope, new(channels), &l.pulls)
	for i := range l.slopes.Knights {
		addScaled(l.slopes.Knights[i][:], l.rowSlopes[network.FirstKnight+i][:], 1)
		addScaled(l.slopes.Knights[i][:], l.rowSlopes[network.FirstKnight+network.OtherView(i)][network.Width:], 1)
	}
	for i, line := range lines {
		for view, made := range line {
			slope := l.rowSlopes[network.FirstLine+i][view*network.Width:]
			addScaled(l.slopes.Lines[made.Neighbourhood][:], slope, 1)
			addScaled(l.slopes.Sides[view].Shapes[made.Shapes][:], slope, 1)
		}
	}
	clear(l.rowSlopes)
	l.emptySlope = channels{}
}
