package network

import "math"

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

// Row is a row of the table, or a point's clipped sum.
type Row [Channels]int8

// Pool is the sum over a board's points, less that of the empty board.
type Pool [Channels]int16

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

// Fixed points of the later layers, as powers of two.
const (
	mixBits    = 9
	mixedBits  = mixBits + 5 + 4 // with Unit and PoolGain
	hiddenBits = 8
	valueBits  = 10
	queryBits  = 12

	mixShift   = mixedBits - hiddenBits
	queryShift = hiddenBits + queryBits - 5

	// ValueUnit is a value of 1, in log-odds.
	ValueUnit = 1 << (hiddenBits + valueBits)
	// PromiseUnit is the difference in promise that makes a move e times likelier.
	PromiseUnit  = Unit * Unit / QueryGain / (1 << promiseShift)
	promiseShift = 9
)

// head holds the later layers for one side to move, with Black's channels first.
// Inputs are paired, as the instruction that multiplies them wants.
type head struct {
	mix       [Channels / 2][Hidden][2]int16
	value     [Hidden]int16
	query     [Hidden / 2][Channels][2]int16
	queryBias [Channels]int32
	valueBias [Pressures]int32
	bias      [Pressures][PairCounts][PairCounts][Hidden]int32
}

// New prepares weights for a rule whose rows are these lines.
func New(w *Weights, lines []Line) *Net {
	n := &Net{Table: make([]Row, FirstLine+len(lines)), lines: lines}
	n.Load(w)
	return n
}

// Load replaces the weights.
func (n *Net) Load(w *Weights) {
	for c := range Channels {
		n.Table[Blank][c] = math.MinInt8
	}
	knights, lines := bytesOf(w.Knights[:]), bytesOf(w.Lines[:])
	for i := range knights {
		copy(n.Table[FirstKnight+i][:], knights[i][:])
		copy(n.Table[FirstKnight+OtherView(i)][Width:], knights[i][:])
	}
	for view := range 2 {
		shapes := bytesOf(w.Sides[view].Shapes[:])
		for i, line := range n.lines {
			row := (*[Width]int8)(n.Table[FirstLine+i][view*Width:])
			a, b := &lines[line[view].Neighbourhood], &shapes[line[view].Shapes]
			for c := range row {
				row[c] = saturate(int32(a[c]) + int32(b[c]))
			}
		}
		n.heads[view].load(&w.Sides[view], view)
	}
}

// OtherView gives the count of knights as the opponent sees it.
func OtherView(knights int) int { return knights/9 + knights%9*9 }

func bytesOf(rows [][Width]float32) [][Width]int8 {
	rounded := make([][Width]int8, len(rows))
	for i := range rows {
		for c, x := range &rows[i] {
			rounded[i][c] = int8(fixed(x, Unit))
		}
	}
	return rounded
}

func saturate(x int32) int8 { return int8(max(math.MinInt8, min(math.MaxInt8, x))) }

func (h *head) load(s *Side, mover int) {
	for c := range Channels {
		own := c ^ mover*Width
		h.queryBias[c] = fixed(s.QueryBias[own], 1<<(hiddenBits+queryBits)) + 1<<(queryShift-1)
		for j := range Hidden {
			h.mix[c/2][j][c%2] = int16(fixed(s.Mix[own][j], 1<<mixBits))
			h.query[j/2][c][j%2] = int16(fixed(s.Query[j][own], 1<<queryBits))
		}
	}
	for pressure := range Pressures {
		h.valueBias[pressure] = fixed(s.ValueBias[pressure], ValueUnit)
	}
	for j := range Hidden {
		h.value[j] = int16(fixed(s.Value[j], 1<<valueBits))
		for i := range Pressures * PairCounts * PairCounts {
			pressure, own, other := i/PairCounts/PairCounts, i/PairCounts%PairCounts, i%PairCounts
			bias := s.Pressure[pressure][j] + s.Pairs[0][own][j] + s.Pairs[1][other][j]
			h.bias[pressure][own][other][j] = fixed(bias, 1<<mixedBits) + 1<<(mixShift-1)
		}
	}
}

// Shift moves the pool from what some cells were to what they are now. None may be listed twice.
func (n *Net) Shift(pool *Pool, were []Cell, now *Cells) { shift(pool, n.Table, were, now) }

// Value estimates the mover's chances, in ValueUnit.
func (n *Net) Value(pool *Pool, c Context) int {
	var hidden [Hidden]int16
	return n.think(pool, c, &hidden)
}

func (n *Net) think(pool *Pool, c Context, hidden *[Hidden]int16) int {
	h := &n.heads[c.Mover]
	return int(think(pool, h, &h.bias[c.Pressure][c.Pairs[0]][c.Pairs[1]], hidden) + h.valueBias[c.Pressure])
}

// Ask gives the query for Rate.
func (n *Net) Ask(pool *Pool, c Context, query *Row) {
	var hidden [Hidden]int16
	n.think(pool, c, &hidden)
	ask(&hidden, &n.heads[c.Mover], query)
}

// Rate adds to each of the moves, which are indexes of cells, 1,024 times its promise.
func (n *Net) Rate(query *Row, cells *Cells, moves []int32) { rate(query, n.Table, cells, moves) }
