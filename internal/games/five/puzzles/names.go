package puzzles

import (
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

func nameOf(p board.Point) string {
	if p == board.Pass {
		return game.Pass
	}
	return rules.Point{X: p.X(), Y: p.Y()}.String()
}

func namesOf(points []board.Point) (names []string) {
	for _, p := range points {
		names = append(names, nameOf(p))
	}
	return names
}
