package explorer

import (
	"github.com/herna-hall/herna/internal/game"
	index "github.com/herna-hall/herna/store/explorer"
)

// point is a column and a row, both counted from 0.
type point struct{ x, y int }

// symmetry is one of the eight ways to lay a board on itself.
type symmetry int

const symmetries symmetry = 8

const (
	mirrorsX symmetry = 1 << iota
	mirrorsY
	transposes
)

func (s symmetry) apply(p point, size int) point {
	if s&mirrorsX != 0 {
		p.x = size - 1 - p.x
	}
	if s&mirrorsY != 0 {
		p.y = size - 1 - p.y
	}
	if s&transposes != 0 {
		p.x, p.y = p.y, p.x
	}
	return p
}

func (s symmetry) inverse() symmetry {
	if s&transposes == 0 {
		return s
	}
	return transposes | s&mirrorsX<<1 | s&mirrorsY>>1
}

// A move is numbered as a pass, or by its point on a board of up to 26 lines.
const (
	passMove   index.Move = 1
	firstPoint index.Move = 2
	mostLines             = 26
)

func numberOf(name string) index.Move {
	if name == game.Pass {
		return passMove
	}
	x, y := game.Locate(name)
	return point{x, y}.number()
}

func (p point) number() index.Move { return firstPoint + index.Move(p.x*mostLines+p.y) } //nolint:gosec // on a board

func pointOf(move index.Move) point {
	return point{int(move-firstPoint) / mostLines, int(move-firstPoint) % mostLines}
}

func nameOf(move index.Move) string {
	if move == passMove {
		return game.Pass
	}
	p := pointOf(move)
	return game.Point(p.x, p.y)
}

func (s symmetry) turn(move index.Move, size int) index.Move {
	if move < firstPoint {
		return move
	}
	return s.apply(pointOf(move), size).number()
}
