package board

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Board is a position with its history. It is not safe for concurrent use.
type Board struct {
	rule    Rule
	size    int
	turn    Colour
	shapes  *shapeTable
	entries [2]*entryTable
	model   *Model

	lines   [256]uint64
	crosses [1024]uint32 // Black's cross in the low half, White's in the high; stale under a stone
	empty   Set
	vacant  int

	now     *frame
	frames  []frame
	changes []change
}

// frame is the part of a position that a move copies rather than undoes.
type frame struct {
	hash     uint64
	values   [2]lanes
	counts   [2][16]uint8
	fours    [2]Set
	near     Set
	changes  int32
	move     Point
	previous Point
	mover    Colour
	captured uint8 // one bit for each of the eight directions
	pairs    [2]uint8
}

type change struct {
	at      Point
	crosses uint32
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
	b := &Board{rule: rule, size: size, shapes: shapesFor(rule), entries: m.entriesFor(rule), model: m}
	b.frames = append(make([]frame, 0, 64), frame{move: Pass, previous: Pass})
	b.now, b.changes = &b.frames[0], make([]change, 0, 1024)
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
	b.changes = b.changes[:0]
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

// Vacant is the number of empty points.
func (b *Board) Vacant() int { return b.vacant }

// IsEmpty reports whether column x and row y are on the board and free.
func (b *Board) IsEmpty(x, y int) bool {
	return x >= 0 && y >= 0 && x < b.size && y < b.size && b.empty.Has(At(x, y))
}

// Hash identifies the stones, the captures and the side to move.
func (b *Board) Hash() uint64 {
	pairs := uint64(b.now.pairs[Black])<<8 | uint64(b.now.pairs[White])
	return b.now.hash ^ turnKey*(uint64(b.turn)+2*pairs)
}

// Empties appends every empty point.
func (b *Board) Empties(list []Point) []Point { return b.empty.Append(list) }

// Candidates appends the empty points near a stone.
func (b *Board) Candidates(list []Point) []Point {
	near := b.now.near
	for i := range near {
		near[i] &= b.empty[i]
	}
	return near.Append(list)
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
	b.frames = append(b.frames, *b.now)
	f := &b.frames[len(b.frames)-1]
	b.now = f
	f.previous, f.move, f.mover = f.move, p, b.turn
	f.changes, f.captured = int32(len(b.changes)), 0
	if p != Pass {
		b.tally(p, -1)
		b.flipStone(p, b.turn, -1)
		f.hash ^= stoneKeys[b.turn&1][p&1023]
		b.refresh(p)
		b.markNear(p)
		if b.rule == Pente {
			b.capture(p)
		}
	}
	b.turn ^= 1
}

// Put sets up a stone of either colour, which captures nothing, and gives the move to the other.
func (b *Board) Put(c Colour, p Point) {
	rule := b.rule
	b.turn, b.rule = c, Freestyle
	b.Play(p)
	b.rule = rule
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
		for _, c := range slices.Backward(b.changes[f.changes:]) {
			b.crosses[c.at&1023] = c.crosses
		}
		b.changes = b.changes[:f.changes]
	}
	b.frames = b.frames[:len(b.frames)-1]
	b.now = &b.frames[len(b.frames)-1]
}

func (b *Board) window(p Point, d int) uint64 {
	line, shift := locate(p, d)
	return b.lines[line&255] >> (shift & 63)
}

func (b *Board) cross(c Colour, p Point) cross { return cross(b.crosses[p&1023] >> (16 * (c & 1))) }

func (b *Board) entry(c Colour, p Point) *entry { return &b.entries[c&1][b.cross(c, p)] }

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
}

// tally adds an empty point's share to the sums (sign 1) or removes it (-1).
func (b *Board) tally(p Point, sign int) {
	for c := Black; c <= White; c++ {
		e := b.entry(c, p)
		b.now.values[c] += lanes(sign) * e.values
		b.now.counts[c][e.counted&15] += uint8(sign)
		if e.threat >= Four {
			b.now.fours[c].flip(p)
		}
	}
}

// admit works out the shapes of a point that has become empty.
func (b *Board) admit(p Point) {
	b.changes = append(b.changes, change{p, b.crosses[p]})
	b.crosses[p] = 0
	for d := range 4 {
		b.crosses[p] |= spread(b.shapes[windowKey(b.window(p, d))]) << (4 * d)
	}
	b.tally(p, 1)
}

// spread moves White's shape to the high half.
func spread(both uint8) uint32 { return (uint32(both) | uint32(both)<<12) & 0xf000f }

// refresh updates the empty points that see p. Most of a search's time is spent here.
func (b *Board) refresh(p Point) {
	f, table, changes := b.now, b.shapes, b.changes
	for d := range 4 {
		index, shift := locate(p, d)
		line, nibble := b.lines[index&255], uint(4*d)&15
		for e := empties(line>>(shift&63)) & withinFive; e != 0; e &= e - 1 {
			bit := bits.TrailingZeros64(e)
			q := neighbour(p, d, bit) & 1023
			old := b.crosses[q]
			window := line >> ((shift + uint(bit) - 2*middle) & 63)
			now := old&^(0xf000f<<nibble) | spread(table[windowKey(window)])<<nibble
			if now == old {
				continue
			}
			changes = append(changes, change{q, old})
			b.crosses[q] = now
			if cross(now) != cross(old) {
				f.exchange(Black, q, &b.entries[Black][cross(old)], &b.entries[Black][cross(now)])
			}
			if now>>16 != old>>16 {
				f.exchange(White, q, &b.entries[White][old>>16], &b.entries[White][now>>16])
			}
		}
	}
	b.changes = changes
}

func (f *frame) exchange(c Colour, p Point, old, now *entry) {
	f.values[c] += now.values - old.values
	if now.counted != old.counted {
		f.counts[c][old.counted&15]--
		f.counts[c][now.counted&15]++
		if (old.threat >= Four) != (now.threat >= Four) {
			f.fours[c].flip(p)
		}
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
