package network

import (
	"math"
	"math/bits"
)

// Stride is the distance between the cells of one column.
const Stride = 32

// Steps lead to the next cell along each of a point's lines.
var Steps = [4]int{1, Stride, Stride + 1, 1 - Stride}

// Cell is a point as the network sees it.
type Cell struct {
	// Rows are those of its four lines, all Blank unless it is empty, and then its knights'.
	Rows [5]uint16
	// At is its index among Cells.
	At uint16
	// Note is the board's own, and fills the cell to one 16-byte copy.
	Note uint32
}

// Cells are a board.
type Cells [1024]Cell

// The table's rows: one that silences a point, the knights' from Black's view, and the lines'.
const (
	Blank       = 0
	FirstKnight = 1
	FirstLine   = FirstKnight + KnightCounts
)

// Line says which weights make a row, in Black's view and in White's.
type Line [2]struct{ Neighbourhood, Shapes uint16 }

// Sound is a voice, an echo, or half of a row.
type Sound [Width]int8

// Row is a row of the table, or a query: its part for the voice, and its part for the echo.
type Row [2]Sound

// Margin is the number of silent voices before the first cell's, for the top row to listen to.
const Margin = 80

// Field is the sound of a board, by cell.
type Field struct {
	Voices [Margin + len(Cells{})]Sound
	Echoes [len(Cells{})]Sound
}

// Pool has the sums and the maxima over some of a field's points.
type Pool [Inputs]int16

// Context is what the network is told beside the pool.
type Context struct {
	Mover, Pressure uint8
	// Pairs are the mover's captures, and the opponent's.
	Pairs [2]uint8
}

// Net is weights made ready for play. Any number of searches may share it.
type Net struct {
	Table []Row
	lines []Line
	heads [2]head
}

// New prepares weights for a rule whose rows are these lines.
func New(w *Weights, lines []Line) *Net {
	n := &Net{Table: make([]Row, FirstLine+len(lines)), lines: lines}
	n.Load(w)
	return n
}

// Load replaces the weights.
func (n *Net) Load(w *Weights) {
	for c := range Width {
		n.Table[Blank][0][c] = math.MinInt8
	}
	knights, lines := bytesOf(w.Knights[:]), bytesOf(w.Lines[:])
	for i := range knights {
		n.Table[FirstKnight+i].set(0, &knights[i])
		n.Table[FirstKnight+OtherView(i)].set(1, &knights[i])
	}
	var sum Sound
	for view := range 2 {
		shapes := bytesOf(w.Sides[view].Shapes[:])
		for i, line := range n.lines {
			for k := range words {
				sum.put(k, addSaturating(lines[line[view].Neighbourhood].word(k), shapes[line[view].Shapes].word(k)))
			}
			n.Table[FirstLine+i].set(view, &sum)
		}
		n.heads[view].load(&w.Sides[view], view)
	}
}

// set gives one side's channels a row of weights.
func (r *Row) set(view int, weights *Sound) {
	for part := range r {
		*(*[View]int8)(r[part][view*View:]) = [View]int8(weights[part*View:])
	}
}

// OtherView gives the count of knights as the opponent sees it.
func OtherView(knights int) int { return knights/9 + knights%9*9 }

func bytesOf(rows [][Width]float32) []Sound {
	rounded := make([]Sound, len(rows))
	for i := range rows {
		for c, x := range &rows[i] {
			rounded[i][c] = int8(fixed(x, Unit))
		}
	}
	return rounded
}

// Voice renews the voices of the changed cells, by what they are now.
func (n *Net) Voice(f *Field, changed []Cell, now *Cells) { voice(f, n.Table, now, changed) }

// Listen finds the echoes of some empty points, which are given as a bit for each cell, and pools those points.
func (n *Net) Listen(f *Field, cells *Cells, points []uint64, pool *Pool) {
	listen(f, n.Table, cells, points, pool)
	count := 0
	for _, word := range points {
		count += bits.OnesCount64(word)
	}
	if count > math.MaxInt16/math.MaxInt8 { // a sum may have run into its sign, though on no board past it
		for c, sum := range pool[:Channels] {
			pool[c] = int16(min(uint16(sum), math.MaxInt16))
		}
	}
}

// Value estimates the mover's chances, in ValueUnit.
func (n *Net) Value(pool *Pool, c Context) int {
	var thought layers
	return n.think(pool, c, &thought)
}

func (n *Net) think(pool *Pool, c Context, thought *layers) int {
	h := &n.heads[c.Mover]
	return int(think(pool, h, &h.bias[c.Pressure][c.Pairs[0]][c.Pairs[1]], thought) + h.valueBias[c.Pressure])
}

// Ask gives the query for Rate.
func (n *Net) Ask(pool *Pool, c Context, query *Row) {
	var thought layers
	n.think(pool, c, &thought)
	ask(&thought, &n.heads[c.Mover], query)
}

// Rate adds to each of the moves, which are indexes of cells with echoes, 1,024 times its promise.
func (f *Field) Rate(query *Row, moves []int32) { rate(f, query, moves) }
