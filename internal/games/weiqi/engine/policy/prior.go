package policy

import (
	"cmp"
	"math"
	"slices"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// Reader describes the moves of one position at a time, for the tree.
type Reader struct {
	weights *Weights
	board   *board.Board
	grid    [width * width]board.Colour
	size    int
	last    int // in the grid
	ladders board.Ladders
	tactics [board.Points][tactics]Slot
	slots   []Slot
	moves   []Prior
}

// NewReader makes a reader that judges by these weights, or if they are nil by the learned ones.
func NewReader(weights *Weights) *Reader {
	if weights == nil {
		weights = learned()
	}
	return &Reader{weights: weights}
}

// Prior is a move and the chance that a strong player chooses it.
type Prior struct {
	Move   board.Point
	Chance float32
}

// Priors lists the legal moves that fill no eye, the likeliest first. The list lasts until the next call.
func (r *Reader) Priors(b *board.Board) []Prior {
	r.Read(b)
	r.moves = r.moves[:0]
	var total float32
	for _, p := range b.Empties() {
		if !r.Considers(p) {
			continue
		}
		var sum float32
		for _, s := range r.Features(p) {
			sum += *r.weights.At(s)
		}
		odds := float32(math.Exp(float64(sum)))
		if r.vital(p) {
			odds *= vitalBonus
		}
		r.moves, total = append(r.moves, Prior{p, odds}), total+odds
	}
	for i := range r.moves {
		r.moves[i].Chance /= total
	}
	slices.SortFunc(r.moves, func(a, b Prior) int { return cmp.Compare(b.Chance, a.Chance) })
	return r.moves
}

// Look turns to a position, for Shapes alone.
func (r *Reader) Look(b *board.Board) {
	if r.size != b.Size {
		for i := range r.grid {
			r.grid[i] = board.Edge
		}
	}
	r.board, r.size, r.last = b, b.Size, -1
	if b.Last != board.Pass {
		r.last = gridded(b.Last)
	}
	seen := [4]board.Colour{board.Black: b.Turn, board.White: b.Turn.Other()}
	for y := range b.Size {
		first := board.At(0, y)
		row := r.grid[gridded(first):][:b.Size]
		for x := range row {
			row[x] = seen[b.At(first+board.Point(x))&3]
		}
	}
}

// Read turns to a position, and reads its tactics.
func (r *Reader) Read(b *board.Board) {
	r.Look(b)
	clear(r.tactics[:])
	for p := range b.All {
		if b.Chain(p) == p && b.Liberties(p) <= 2 {
			r.readChain(p)
		}
	}
}

// Considers tells whether an empty point is legal, and no eye unless filling it saves a chain.
func (r *Reader) Considers(p board.Point) bool {
	return r.board.Legal(p) && (!r.board.Code(p).Eye(r.board.Turn) || r.tactics[p][escape] != 0)
}

// Features lists the slots of all that speaks for or against a move, until the next call.
func (r *Reader) Features(p board.Point) []Slot {
	b := r.board
	x, y := p.XY()
	x, y = min(x, b.Size-1-x, 6), min(y, b.Size-1-y, 6)
	boardSize := bit(b.Size > 9) + bit(b.Size > 13)
	last, before := Distance(p, b.Last), Distance(p, b.Before)
	r.slots = append(r.slots[:0],
		slotLine+boardSize*49+Slot(min(x, y)*7+max(x, y)),
		slotLast+boardSize*distances+Slot(last),
		slotBefore+boardSize*distances+Slot(before),
		slotBoth+Slot(min(last/2, 7)*8+min(before/2, 7)))
	r.addContact(p)
	r.addCrowd(p, min(x, y) < 2)
	for _, s := range &r.tactics[p] {
		if s != 0 {
			r.slots = append(r.slots, s)
		}
	}
	r.Shapes(p, func(key Key) bool {
		s, known := r.weights.Find(key)
		if known {
			r.slots = append(r.slots, s)
		}
		return known
	})
	return r.slots
}

// Distance is how far a move is from an earlier one, up to a limit; 1 if that was a pass.
func Distance(p, earlier board.Point) int {
	if earlier == board.Pass {
		return 1
	}
	x, y := p.XY()
	ex, ey := earlier.XY()
	return min(distance(x-ex, y-ey), distances-1)
}

// addCrowd counts each side's stones within a knight's move, which says something even of an unknown shape.
func (r *Reader) addCrowd(p board.Point, low bool) {
	var counts [4]Slot
	centre := gridded(p)
	for i := range ringEnds[2] {
		counts[r.grid[centre+cells[i].offset]&3]++
	}
	r.slots = append(r.slots, slotCrowd+(min(counts[board.Black], 7)*8+min(counts[board.White], 7))*2+bit(low))
}
