// Package explorer tells the positions of any game apart for the opening explorer, and words what its index finds.
package explorer

import (
	"hash/fnv"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	index "github.com/herna-hall/herna/store/explorer"
)

// board follows a game's stones, and hashes them under each symmetry. Position.Key would not do: it takes
// exchanged colours for the same, knows of no captures, and does not tell which way the board was turned.
type board struct {
	size   int
	stones [mostLines][mostLines]colour
	images [symmetries]uint64
	kind   uint64 // of the game and its size
	next   colour
	lost   [3]uint64 // stones captured, by their colour
}

type colour uint8

const (
	empty colour = iota
	black
	white
)

// newBoard takes a game's start.
func newBoard(name string, start game.Position) *board {
	view, h := start.View(), fnv.New64a()
	_, _ = h.Write([]byte(name))                                                        // a hash never fails
	b := &board{size: view.Size, kind: mix(h.Sum64() + uint64(view.Size)), next: white} //nolint:gosec // a board's side
	first, _ := start.OnClock()
	if holder, _ := start.Colours(); first == holder {
		b.next = black
	}
	b.change(view.Start)
	return b
}

func (b *board) change(stones game.Stones) {
	for name, word := range stones.All() {
		x, y := game.Locate(name)
		was, now := b.stones[x][y], empty
		switch word {
		case "black":
			now = black
		case "white":
			now = white
		default:
			b.lost[was]++
		}
		b.stones[x][y] = now
		for s := range symmetries {
			at := uint64(s.apply(point{x, y}, b.size).number()) << 2
			b.images[s] ^= mix(at|uint64(was)) ^ mix(at|uint64(now))
		}
	}
}

// play takes a stone or a pass, after either of which the other colour is next.
func (b *board) play(stones game.Stones) {
	b.change(stones)
	b.next = black + white - b.next
}

// key is the same for boards that are turns or mirror images of each other.
func (b *board) key() uint64 {
	return mix(slices.Min(b.images[:]) ^ mix(b.kind+b.lost[black]<<32+b.lost[white]<<2+uint64(b.next)))
}

// canonical numbers a move alike in all boards of one key, and alike for moves that the board's own symmetry makes the same.
func (b *board) canonical(move index.Move) index.Move {
	least, found := slices.Min(b.images[:]), index.Move(index.MoveLimit)
	for s := range symmetries {
		if b.images[s] == least {
			found = min(found, s.turn(move, b.size))
		}
	}
	return found
}

// meant undoes canonical: it gives all of this board's moves that have a number.
func (b *board) meant(canonical index.Move) (moves []index.Move) {
	least := slices.Min(b.images[:])
	for s := range symmetries {
		if move := s.inverse().turn(canonical, b.size); b.images[s] == least && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// mix stands in for a table of random numbers. It is MurmurHash3's finaliser.
func mix(n uint64) uint64 {
	n = (n ^ n>>33) * 0xff51afd7ed558ccd
	n = (n ^ n>>33) * 0xc4ceb9fe1a85ec53
	return n ^ n>>33
}
