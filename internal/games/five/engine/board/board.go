package board

import (
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

// Board is a position with its history. It is not safe for concurrent use.
type Board struct {
	field network.Field // first, which aligns it

	rule    Rule
	size    int
	turn    Colour
	shapes  *lineTable
	entries [2]*entryTable
	net     *network.Net

	lines [256]uint64
	// A cell's Note has Black's cross in the low half and White's in the high; it is zero under a stone.
	cells     network.Cells
	empty     Set
	vacant    int
	pairLines [4]uint64 // in pente, the lines on which a pair can be captured

	now     *frame
	frames  []frame
	changes []network.Cell // as they were
	voiced  int            // how many of them the field knows
	pool    network.Pool
	pooled  bool // the pool and the echoes are those of the voices
}

// frame is the part of a position that a move copies rather than undoes.
type frame struct {
	hash     uint64
	counts   [2][16]uint8
	fours    [2]Set
	near     Set
	changes  int32
	move     Point
	mover    Colour
	captured uint8 // one bit for each of the eight directions
	pairs    [2]uint8
}

var stoneKeys, turnKey = func() (keys [2][1024]uint64, turn uint64) {
	random := rand.New(rand.NewPCG(1, 2))
	for c := range keys {
		for p := range keys[c] {
			keys[c][p] = random.Uint64()
		}
	}
	return keys, random.Uint64()
}()

// New is an empty board, of a size from MinSize to MaxSize, with Black to move.
func New(rule Rule, size int) *Board { return Tuned().NewBoard(rule, size) }

// NewBoard is like New, for a board that this model evaluates.
func (m *Model) NewBoard(rule Rule, size int) *Board {
	b := &Board{rule: rule, size: size, shapes: linesFor(rule), entries: entriesFor(rule), net: m.nets[rule]()}
	b.frames = append(make([]frame, 0, 64), frame{move: Pass})
	b.now, b.changes = &b.frames[0], make([]network.Cell, 0, 2048)
	for i := range b.cells {
		b.cells[i].At, b.cells[i].Rows[knightRow] = uint16(i), network.FirstKnight
	}
	for i := range b.lines {
		b.lines[i] = ^uint64(0)
	}
	for i := range size * size {
		p := At(i%size, i/size)
		b.toggle(p, Black)
		b.toggle(p, White) // a wall less both colours is an empty point
		b.empty.Add(p)
	}
	b.vacant = size * size
	for _, p := range b.Empties(nil) {
		b.admit(p)
	}
	return b
}

// Rule is the rule in force.
func (b *Board) Rule() Rule { return b.rule }

// Size is the number of points along a side.
func (b *Board) Size() int { return b.size }

// Turn is the side to move.
func (b *Board) Turn() Colour { return b.turn }

// SetTurn gives the move to c, for setting up a position.
func (b *Board) SetTurn(c Colour) { b.turn = c }

// Last is the latest move.
func (b *Board) Last() Point { return b.now.move }

// Passed reports whether the latest move was a pass, after which another draws the game.
func (b *Board) Passed() bool { return len(b.frames) > 1 && b.now.move == Pass }

// Vacant is the number of empty points.
func (b *Board) Vacant() int { return b.vacant }

// IsEmpty reports whether column x and row y are on the board and free.
func (b *Board) IsEmpty(x, y int) bool {
	return x >= 0 && y >= 0 && x < b.size && y < b.size && b.empty.Has(At(x, y))
}

// Hash identifies the stones, the captures and the side to move.
func (b *Board) Hash() uint64 { return b.hashFor(b.turn) }

// HashAfter is Hash once the mover has played on p, unless that captures.
func (b *Board) HashAfter(p Point) (hash uint64, ok bool) {
	return b.hashFor(b.turn.Other()) ^ stoneKeys[b.turn&1][p&1023], b.rule != Pente || b.Takes(b.turn, p) == 0
}

func (b *Board) hashFor(turn Colour) uint64 {
	pairs := uint64(b.now.pairs[Black])<<8 | uint64(b.now.pairs[White])
	return b.now.hash ^ turnKey*(uint64(turn)+2*pairs)
}

// Empties appends every empty point.
func (b *Board) Empties(list []Point) []Point { return b.empty.Append(list) }

// Candidates appends the empty points near a stone.
func (b *Board) Candidates(list []Point) []Point {
	near := b.Near()
	return near.Append(list)
}

// Near is Candidates as a set.
func (b *Board) Near() (near Set) {
	for i := range near {
		near[i] = b.now.near[i] & b.empty[i]
	}
	return near
}

// Remote appends the empty points that Candidates leaves out.
func (b *Board) Remote(list []Point) []Point {
	far := b.empty
	for i := range far {
		far[i] &^= b.now.near[i]
	}
	return far.Append(list)
}

// Play places the mover's stone on the empty point p, or passes.
func (b *Board) Play(p Point) {
	if b.place(p); b.rule == Pente && p != Pass {
		b.capture(p)
	}
	b.turn ^= 1
}

// Put sets up a stone of either colour, which captures nothing, and gives the move to the other.
func (b *Board) Put(c Colour, p Point) {
	b.turn = c
	b.place(p)
	b.turn ^= 1
}

func (b *Board) place(p Point) {
	b.frames = append(b.frames, *b.now)
	f := &b.frames[len(b.frames)-1]
	b.now = f
	f.move, f.mover = p, b.turn
	f.changes, f.captured = int32(len(b.changes)), 0
	if p != Pass {
		b.flipStone(p, b.turn, -1)
		f.hash ^= stoneKeys[b.turn&1][p&1023]
		b.occupy(p)
		b.refresh(p, knightStep(b.turn))
		b.markNear(p)
	}
}

// Undo takes back the latest move.
func (b *Board) Undo() {
	f := b.now
	b.turn = f.mover
	if f.move != Pass {
		b.flipStone(f.move, f.mover, 1)
		if f.captured != 0 {
			b.release(f)
		}
		changes := b.changes[f.changes:]
		for i := range slices.Backward(changes) {
			b.cells[changes[i].At&1023] = changes[i]
		}
		if b.changes = b.changes[:f.changes]; b.voiced > len(b.changes) {
			b.voice(changes)
		}
	}
	b.frames = b.frames[:len(b.frames)-1]
	b.now = &b.frames[len(b.frames)-1]
}

func (b *Board) window(p Point, d int) uint64 {
	line, shift := locate(p, d)
	return b.lines[line&255] >> (shift & 63)
}

func (b *Board) cross(c Colour, p Point) cross { return cross(b.cells[p&1023].Note >> (16 * (c & 1))) }

func (b *Board) entry(c Colour, p Point) entry { return b.entries[c&1][b.cross(c, p)] }

// toggle adds or removes a stone in the four lines, and nowhere else.
func (b *Board) toggle(p Point, c Colour) {
	stone := uint64(c+1) << (2 * middle)
	for d := range 4 {
		line, shift := locate(p, d)
		b.lines[line&255] ^= stone << (shift & 63)
	}
}

func (b *Board) flipStone(p Point, c Colour, vacated int) {
	b.toggle(p, c)
	b.empty.flip(p)
	b.vacant += vacated
	if b.rule == Pente {
		b.watchPairs(p)
	}
}

// nearRows is a stone's neighbourhood: two points all round, three along its lines.
var nearRows = [7]uint64{0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001}

func (b *Board) markNear(p Point) {
	x, y := uint(p.X()), p.Y()
	for row := max(y-3, 0); row <= min(y+3, b.size-1); row++ {
		b.now.near[row>>1] |= nearRows[row-y+3] << x >> 3 << (stride * (row & 1))
	}
}

// Moves lists the moves played, in order.
func (b *Board) Moves() []Point {
	moves := make([]Point, 0, len(b.frames))
	for i := 1; i < len(b.frames); i++ {
		moves = append(moves, b.frames[i].move)
	}
	return moves
}

// Alternated reports whether the sides have placed stones in turn, Black first.
func (b *Board) Alternated() bool {
	for i := 1; i < len(b.frames); i++ {
		if f := &b.frames[i]; f.move == Pass || f.mover == Colour(i&1) {
			return false
		}
	}
	return b.turn != Colour(len(b.frames)&1)
}
