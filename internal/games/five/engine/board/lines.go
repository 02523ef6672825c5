package board

import (
	"sync"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

// mostRows bounds the number of windows that the network tells apart.
const mostRows = 1 << 15

// lineTable knows every window under one rule.
type lineTable struct {
	rows [windowKeys]uint16
	// shapes has, by row, Black's shape in the low half and White's in the high.
	shapes [mostRows]uint32
	lines  []network.Line
}

func (t *lineTable) of(c Colour, window uint64) shape {
	return shape(t.shapes[t.rows[windowKey(window)]%mostRows] >> (16 * c) & 15)
}

var (
	exactLines = sync.OnceValue(func() *lineTable { return newLineTable(exactlyFive, exactlyFive) })
	freeLines  = sync.OnceValue(func() *lineTable { return newLineTable(fiveOrMore, fiveOrMore) })
	renjuLines = sync.OnceValue(func() *lineTable { return newLineTable(withFouls, fiveOrMore) })
)

func linesFor(rule Rule) *lineTable {
	switch rule {
	case Exact:
		return exactLines()
	case Renju:
		return renjuLines()
	default:
		return freeLines()
	}
}

// Lines says what the network's rows stand for under a rule.
func Lines(rule Rule) []network.Line { return linesFor(rule).lines }

// half is one side of a window.
type half struct {
	// walled is the half with walls behind its first, which hides what is there.
	walled int
	// As each colour sees it, blocks counts in threes: a point is empty (0), its own (1) or blocked (2).
	// And arm numbers the ways to fill the four inner points, which may end at a wall.
	blocks, arm [2]int
}

func newHalf(points int, outwards [5]int) (h half) {
	seen, stone := [2][4]int{{0, 1, 2, 2}, {0, 2, 1, 2}}, 0
	for distance, i := range outwards {
		if stone != wall {
			stone = points >> (2 * i) & 3
		}
		h.walled |= stone << (2 * i)
		for c := range seen {
			h.blocks[c] += seen[c][stone] * [5]int{1, 3, 9, 27, 81}[i]
			if stone != wall && distance < 4 {
				h.arm[c] = 3*h.arm[c] + seen[c][stone] + 1
			}
		}
	}
	return h
}

func newLineTable(black, white lineRule) *lineTable {
	var lows, highs [1024]half
	for points := range lows {
		lows[points], highs[points] = newHalf(points, [5]int{4, 3, 2, 1, 0}), newHalf(points, [5]int{0, 1, 2, 3, 4})
	}
	judged := [2][]shape{allShapes(black), allShapes(white)}
	table, known := new(lineTable), map[network.Line]uint16{}
	for key := windowKeys - 1; key >= 0; key-- { // walls raise a key, so the walled window comes first
		low, high := &lows[key&1023], &highs[key>>10]
		if walled := low.walled | high.walled<<10; walled != key {
			table.rows[key] = table.rows[walled]
			continue
		}
		var line network.Line
		for c := range line {
			made, far := uint16(judged[c][low.blocks[c]+243*high.blocks[c]]), max(low.arm[c], high.arm[c])
			line[c].Neighbourhood = uint16(far*(far+1)/2 + min(low.arm[c], high.arm[c]))
			line[c].Shapes |= made
			line[c^1].Shapes |= made << 4
		}
		row, ok := known[line]
		if !ok {
			row = uint16(network.FirstLine + len(table.lines))
			known[line], table.lines = row, append(table.lines, line)
			table.shapes[row] = uint32(line[Black].Shapes&15) | uint32(line[White].Shapes&15)<<16
		}
		table.rows[key] = row
	}
	return table
}
