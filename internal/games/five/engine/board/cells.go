package board

import (
	"math/bits"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

const knightRow, mostChanges = 4, 64

var knightMoves = [8]Point{-2*stride - 1, -2*stride + 1, -stride - 2, -stride + 2, stride - 2, stride + 2, 2*stride - 1, 2*stride + 1}

// knightStep is what a stone of c adds to the knights' row of a cell.
func knightStep(c Colour) int { return 1 + 8*int(c) }

// occupy silences the cell under a new stone.
func (b *Board) occupy(p Point) {
	cell := &b.cells[p&1023]
	b.changes = append(b.changes, *cell)
	b.recount(p, cell.Note, 0)
	*(*[4]uint16)(cell.Rows[:]), cell.Note = [4]uint16{network.Blank, network.Blank, network.Blank, network.Blank}, 0
}

// admit works out the cell of a point that has become empty.
func (b *Board) admit(p Point) {
	cell := &b.cells[p&1023]
	b.changes = append(b.changes, *cell)
	for d := range 4 {
		cell.Rows[d] = b.shapes.rows[windowKey(b.window(p, d))]
		cell.Note |= b.shapes.shapes[cell.Rows[d]] << (4 * d)
	}
	b.recount(p, 0, cell.Note)
}

// refresh updates the cells that see p. Much of a search's time is spent here.
func (b *Board) refresh(p Point, knight int) {
	b.changes = slices.Grow(b.changes, mostChanges)
	log, n := (*[mostChanges]network.Cell)(b.changes[len(b.changes):][:mostChanges]), uint(0)
	for _, step := range &knightMoves {
		// Cells off the board and under stones count too, and stay silent.
		cell := &b.cells[(p+step)&1023]
		log[n%mostChanges] = *cell
		cell.Rows[knightRow] += uint16(knight)
		n++
	}
	b.changes = b.changes[:len(b.changes)+int(b.refreshLines(p, log, n))]
}

func (b *Board) refreshLines(p Point, log *[mostChanges]network.Cell, n uint) uint {
	first := n
	for d := range 4 {
		index, shift := locate(p, d)
		n = b.shapes.refresh(&b.cells, bits.RotateLeft64(b.lines[index&255], 2*middle-int(shift)), int(p), d, log, n)
	}
	blacks, whites := b.entries[Black], b.entries[White]
	for i := range log[first:n] {
		was := &log[first:n][i]
		old, now := was.Note, b.cells[was.At&1023].Note
		if (blacks[uint16(old)]^blacks[uint16(now)])|(whites[old>>16]^whites[now>>16]) != 0 {
			b.recount(Point(was.At), old, now)
		}
	}
	return n
}

// refresh updates the cells along one line, of which span has the 21 points around p.
func (t *lineTable) refresh(cells *network.Cells, span uint64, p, d int, log *[mostChanges]network.Cell, n uint) uint {
	d &= 3
	step, unit := int(steps[d]), uint32(1)<<(4*d)
	p -= middle * step
	for e := empties(span>>(2*middle)) & withinFive; e != 0; e &= e - 1 {
		bit := bits.TrailingZeros64(e)
		cell, row := &cells[(p+step*(bit>>1))&1023], t.rows[windowKey(span>>(bit&63))]
		old := cell.Rows[d]
		if old == row {
			continue
		}
		log[n%mostChanges] = *cell
		cell.Rows[d] = row
		cell.Note += (t.shapes[row%mostRows] - t.shapes[old%mostRows]) * unit
		n++
	}
	return n
}

// recount moves a point from one threat to another, for both sides. The count of Quiet means nothing.
func (b *Board) recount(p Point, old, now uint32) {
	f := b.now
	for c, entries := range &b.entries {
		was, is := entries[uint16(old>>(16*c))], entries[uint16(now>>(16*c))]
		f.counts[c][was.counted()]--
		f.counts[c][is.counted()]++
		if was.makesFour() != is.makesFour() {
			f.fours[c].flip(p)
		}
	}
}
