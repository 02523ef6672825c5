package policy

import (
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// A shape is what stands within some distance of a move, with the mover's stones as Black.
// Rings are the distances at which the shapes end.
var rings = [...]int{3, 4, 5, 6, 7, 9, 11}

const (
	radius = 5
	width  = 32 // of a grid that has room for a board with the radius around it
)

// distance grows in nearly round rings: 2 to a side, 3 to a corner, 4 for a jump and 5 for a knight's move.
func distance(dx, dy int) int {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return dx + dy + max(dx, dy)
}

// hash has 32 bits for each of the eight symmetries, whose sum is therefore the same under all.
type hash struct{ a, b, c, d uint64 }

func (h hash) with(o *hash) hash { return hash{h.a ^ o.a, h.b ^ o.b, h.c ^ o.c, h.d ^ o.d} }

// The kinds of pattern. Those below len(rings) are the plain shapes.
const (
	kindLiberties = len(rings) + iota
	kindNear
	kindFar
)

func (h hash) key(kind int) Key {
	const low = 1<<32 - 1
	sum := h.a&low + h.a>>32 + h.b&low + h.b>>32 + h.c&low + h.c>>32 + h.d&low + h.d>>32
	return Key((sum+uint64(kind+1)<<36)*0x9e3779b97f4a7c15>>32) | 1
}

// Beside its colour, a cell may be marked as the last move, or by its chain's liberties.
const (
	markLast = 4 + iota
	markAtari
	markTwo
	marks
)

type cell struct {
	offset int
	hashes [marks]hash
}

// cells are in the order of their rings, and begin with board.Steps. ringEnds has where each ring ends among them.
var cells, ringEnds = func() (cells []cell, ends [len(rings)]int) {
	var values [width][width][marks]uint64
	random := rand.NewPCG(19, 19) // the stored keys depend on it
	for i := range width * width * marks {
		values[i/marks/width][i/marks%width][i%marks] = random.Uint64() >> 32
	}
	add := func(x, y int) {
		c := cell{offset: y*width + x}
		for mark := 1; mark < marks; mark++ {
			pair := func(x, y int) uint64 { return values[radius+x][radius+y][mark]<<32 | values[radius+y][radius+x][mark] }
			c.hashes[mark] = hash{pair(x, y), pair(-x, y), pair(x, -y), pair(-x, -y)}
		}
		cells = append(cells, c)
	}
	for _, step := range board.Steps {
		add(step[0], step[1])
	}
	ends[0] = len(cells)
	for ring := 1; ring < len(rings); ring++ {
		for i := range width * width {
			if x, y := i%width-radius, i/width-radius; distance(x, y) > rings[ring-1] && distance(x, y) <= rings[ring] {
				add(x, y)
			}
		}
		ends[ring] = len(cells)
	}
	return cells, ends
}()

// seenBy exchanges the colours for White.
func seenBy(mover, c board.Colour) board.Colour {
	if mover == board.White && (c == board.Black || c == board.White) {
		return c.Other()
	}
	return c
}

func hashOf(code board.Code, mover board.Colour) (h hash) {
	for step := range board.Steps {
		h = h.with(&cells[step].hashes[seenBy(mover, code.At(step))])
	}
	return h
}

// NearKey names the 3×3 shape of a move beside the last one, which is so many board.Steps from it.
func NearKey(code board.Code, mover board.Colour, step int) Key {
	return hashOf(code, mover).with(&cells[step].hashes[markLast]).key(kindNear)
}

// FarKey names the 3×3 shape of a move in a playout that is no reply.
func FarKey(code board.Code, mover board.Colour) Key { return hashOf(code, mover).key(kindFar) }

// Codes visits every code that a point of a board can have.
func Codes(yield func(board.Code) bool) {
	frames, small := map[uint16]bool{}, board.New(3)
	for p := range small.All {
		frames[small.Code(p).Holding(board.Edge)] = true
	}
	for code := range 1 << 16 {
		if frames[board.Code(code).Holding(board.Edge)] && !yield(board.Code(code)) {
			return
		}
	}
}

func gridded(p board.Point) int {
	x, y := p.XY()
	return (y+radius)*width + x + radius
}

// Shapes visits the patterns around a move. Each that is accepted leads on to a larger one.
func (r *Reader) Shapes(p board.Point, accept func(Key) bool) {
	h := hashOf(r.board.Code(p), r.board.Turn)
	if marked := r.markLiberties(h, p); marked != h {
		accept(marked.key(kindLiberties))
	}
	centre, from, replying := gridded(p), 0, true
	var last *hash
	for ring, end := range ringEnds {
		for i := from; i < end; i++ {
			c := &cells[i]
			if ring > 0 {
				h = h.with(&c.hashes[r.grid[centre+c.offset]&3])
			}
			if centre+c.offset == r.last {
				last = &c.hashes[markLast]
			}
		}
		if from = end; !accept(h.key(ring)) {
			return
		}
		replying = replying && (last == nil || accept(h.with(last).key(ring)))
	}
}

func (r *Reader) markLiberties(h hash, p board.Point) hash {
	for side := range 4 {
		if liberties := r.board.Liberties(p.Step(side)); liberties <= 2 {
			h = h.with(&cells[side].hashes[markAtari+liberties-1])
		}
	}
	return h
}
