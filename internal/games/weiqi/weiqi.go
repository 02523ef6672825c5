// Package weiqi is the module of the game of Go.
package weiqi

import (
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine"
)

const name = "go"

// Module is the game.
var Module = &game.Module{
	Info:    game.Info{Name: name, Size: 19, Layout: game.Goban, Openings: []string{"none"}, Options: options, Family: name, Ladder: name},
	New:     begin,
	ForHall: proposeDead,
	Lengths: game.Lengths{Opening: 8, Quick: 20},
	Seeded:  seeded,
	Engine:  computer{engine.Shared}, Edition: engineEdition, Advise: advise, Review: review,
	Formats: formats, Files: files{}, Lessons: lessons{}, Analysis: game.SharedBoard(name),
}
