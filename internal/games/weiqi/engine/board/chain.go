package board

import (
	"math"
	"math/bits"
	"slices"
)

// liberties packs the number of a chain's liberties, their sum and the sum of their
// squares. One addition updates all three, and they name the points when there are one or two.
type liberties uint64

const plenty liberties = 99

func liberty(p Point) liberties { return 1 | liberties(p)<<16 | liberties(p)*liberties(p)<<36 }

func (l liberties) count() int { return int(uint16(l)) }
func (l liberties) sum() int   { return int(l >> 16 & (1<<20 - 1)) }

func (l liberties) pair() (Point, Point) {
	sum := l.sum()
	gap := int(math.Sqrt(float64(2*int(l>>36) - sum*sum)))
	return Point((sum - gap) >> 1), Point((sum + gap) >> 1)
}

// Chain names the chain of a stone by one of its stones.
func (b *Board) Chain(p Point) Point { return b.heads[p] }

// Stones is the size of a stone's chain.
func (b *Board) Stones(p Point) int { return int(b.stones[b.heads[p]]) }

// Liberties counts those of a stone's chain. A point without a stone has many.
func (b *Board) Liberties(p Point) int { return b.liberties[b.heads[p]].count() }

// LastLiberty is that of a chain in atari.
func (b *Board) LastLiberty(p Point) Point { return Point(b.liberties[b.heads[p]].sum()) }

// BothLiberties are those of a chain that has two.
func (b *Board) BothLiberties(p Point) (Point, Point) { return b.liberties[b.heads[p]].pair() }

// credit adds to the liberties of each chain beside a point, once.
func (b *Board) credit(p Point, change liberties) {
	west, east, south, north := b.heads[p-1], b.heads[p+1], b.heads[p-stride], b.heads[p+stride]
	// All four are read before any is written, so a chain that is met twice changes once.
	w, e, s, n := b.liberties[west], b.liberties[east], b.liberties[south], b.liberties[north]
	b.liberties[west], b.liberties[east], b.liberties[south], b.liberties[north] = w+change, e+change, s+change, n+change
	b.liberties[Pass] = plenty
}

func (b *Board) touches(p, head Point) bool {
	return b.heads[p-1] == head || b.heads[p+1] == head || b.heads[p-stride] == head || b.heads[p+stride] == head
}

func (b *Board) join(large, small Point) {
	if b.stones[large] < b.stones[small] {
		large, small = small, large
	}
	for p, left := small, b.stones[small]; left > 0; p, left = b.next[p], left-1 {
		for sides := b.codes[p].Holding(Empty) & Sides; sides != 0; sides &= sides - 1 {
			if free := p.First(sides); !b.touches(free, large) {
				b.liberties[large] += liberty(free)
			}
		}
		b.heads[p] = large
	}
	b.stones[large] += b.stones[small]
	b.next[large], b.next[small] = b.next[small], b.next[large]
}

func (b *Board) capture(head Point) {
	b.Taken, b.TakenAt = b.Taken+int(b.stones[head]), head
	for p, left := head, b.stones[head]; left > 0; p, left = b.next[p], left-1 {
		b.vacate(p)
		b.credit(p, liberty(p))
	}
}

// WeakFoes appends the chains beside a stone's chain that have at most so many liberties, while the slice has room.
func (b *Board) WeakFoes(found []Point, stone Point, most int) []Point {
	foe := b.colours[stone].Other()
	for p, left := stone, b.Stones(stone); left > 0; p, left = b.next[p], left-1 {
		for sides := b.codes[p].Holding(foe) & Sides; sides != 0; sides &= sides - 1 {
			if head := b.heads[p.First(sides)]; b.liberties[head].count() <= most && !slices.Contains(found, head) {
				if found = append(found, head); len(found) == cap(found) {
					return found
				}
			}
		}
	}
	return found
}

// few counts distinct points up to three.
type few struct {
	first, second Point
	count         int
}

func (f *few) add(p Point) {
	if p != f.first && p != f.second {
		f.first, f.second, f.count = p, f.first, f.count+1
	}
}

// LibertiesAfter counts, up to three, the liberties that a stone on an empty point would have.
// A capture of several stones counts as two at least.
func (b *Board) LibertiesAfter(p Point, colour Colour) int {
	code := b.codes[p]
	free := code.Holding(Empty) & Sides
	found := few{count: bits.OnesCount16(free)}
	if found.count > 2 {
		return 3
	}
	found.first, found.second = p.First(free), p.First(free&(free-1))
	for sides := code.Holding(colour) & Sides; sides != 0; sides &= sides - 1 {
		switch others := b.liberties[b.heads[p.First(sides)]] - liberty(p); others.count() {
		case 0:
		case 1:
			found.add(Point(others.sum()))
		case 2:
			one, another := others.pair()
			found.add(one)
			found.add(another)
		default:
			return 3
		}
	}
	for sides := code.Holding(colour.Other()) & Sides; sides != 0; sides &= sides - 1 {
		if q := p.First(sides); b.Liberties(q) == 1 {
			found.add(q)
			found.add(b.next[q])
		}
	}
	return min(found.count, 3)
}
