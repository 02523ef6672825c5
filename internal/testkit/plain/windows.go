package plain

import (
	"bytes"
	"slices"

	"github.com/herna-hall/herna/rules"
)

const (
	size  = 15
	cells = size * size
	pass  = cells
)

func pointOf(cell int) rules.Point { return rules.Point{X: cell % size, Y: cell / size} }

// window is five points in a row, with those of its two neighbours in that row that are on the board.
type window struct{ cells, flanks []int }

// grid counts the stones in every window.
type grid struct {
	windows []window
	through [cells][]int
	stones  [cells]rules.Colour
	counts  []byte // of each window, in the units of worth
	// overlines tells, by colour, whether six in a row win.
	overlines [3]bool
}

var worth = [3]byte{rules.Black: 1, rules.White: 6}

func newGrid(variant rules.Variant) *grid {
	g := &grid{overlines: [3]bool{rules.White: variant == rules.Renju}}
	for cell := range cells {
		for _, step := range []rules.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
			var w window
			for i := -1; i <= 5; i++ {
				switch p := (rules.Point{X: cell%size + i*step.X, Y: cell/size + i*step.Y}); {
				case !p.On(size):
				case i < 0 || i == 5:
					w.flanks = append(w.flanks, p.Y*size+p.X)
				default:
					w.cells = append(w.cells, p.Y*size+p.X)
				}
			}
			if len(w.cells) == 5 {
				for _, inside := range w.cells {
					g.through[inside] = append(g.through[inside], len(g.windows))
				}
				g.windows, g.counts = append(g.windows, w), append(g.counts, 0)
			}
		}
	}
	return g
}

// set puts a stone on a cell, or None.
func (g *grid) set(cell int, c rules.Colour) {
	change := worth[c] - worth[g.stones[cell]]
	g.stones[cell] = c
	for _, w := range g.through[cell] {
		g.counts[w] += change
	}
}

// making appends the empty cells on which c would have so many stones in a window that can still become a winning five.
func (g *grid) making(list []int, c rules.Colour, stones byte) []int {
	for w := 0; ; w++ {
		skipped := bytes.IndexByte(g.counts[w:], (stones-1)*worth[c])
		if skipped < 0 {
			return list
		}
		w += skipped
		if !g.overlines[c] && slices.ContainsFunc(g.windows[w].flanks, func(cell int) bool { return g.stones[cell] == c }) {
			continue
		}
		for _, cell := range g.windows[w].cells {
			if g.stones[cell] == rules.None && !slices.Contains(list, cell) {
				list = append(list, cell)
			}
		}
	}
}
