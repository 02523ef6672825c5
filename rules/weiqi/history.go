package weiqi

import (
	"hash/maphash"
	"slices"
)

// past is a move, with a hash of the board before it. That tells nearly all boards apart,
// and one that it does not is set up again and compared, so no ruling rests on a hash.
type past struct {
	before uint32
	x, y   int8
}

func (p past) move() Point { return Point{int(p.x), int(p.y)} }

var boardSeed = maphash.MakeSeed()

func (b *board) hash() uint32 { return uint32(maphash.Comparable(boardSeed, *b) >> 32) }

// boardBefore sets up the board as it stood before a move.
func (g *Game) boardBefore(move int) board {
	b, _ := g.settings.board() // New has checked them
	turn := g.settings.First
	for _, p := range g.history[:move] {
		if at := p.move(); at != Pass {
			b.place(turn, at)
		}
		turn = turn.Other()
	}
	return b
}

// stoodSince tells whether the board has been so before a certain move, or before any later one.
func (g *Game) stoodSince(move int, b *board) bool {
	hash := b.hash()
	for i, p := range g.history[move:] {
		if p.before == hash && g.boardBefore(move+i) == *b {
			return true
		}
	}
	return false
}

// deadlocked tells whether the position has stood twice before, with the same player to move and no pass since.
// A round in which one player passes is no deadlock: it is the other who will not stop.
func (g *Game) deadlocked() bool {
	var alike []int
	hash := g.board.hash()
	for i := len(g.history) - 2; i >= 0 && g.history[i].move() != Pass && g.history[i+1].move() != Pass; i -= 2 {
		if g.history[i].before == hash {
			alike = append(alike, i)
		}
	}
	if len(alike) < 2 {
		return false
	}
	return len(slices.DeleteFunc(alike, func(i int) bool { return g.boardBefore(i) != g.board })) >= 2
}
