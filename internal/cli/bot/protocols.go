package bot

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/match"
)

// protocol names the games that every program of a protocol is taken to play, and those that some do.
type protocol struct{ usual, others []string }

var protocols = map[string]protocol{
	"gomocup": {[]string{"gomoku", "freestyle", "renju"}, []string{"pente"}},
	"gtp":     {[]string{"go"}, []string{"reversi"}},
	"nboard":  {usual: []string{"reversi"}},
}

func (p protocol) plays(name string) bool {
	return slices.Contains(p.usual, name) || slices.Contains(p.others, name)
}

// engine is the owner's program, with what has been found out about it.
type engine struct {
	*Config
	knowsSwap2 bool
}

const swap2 = "swap2"

// player gives a program that has yet to be started, and what speaks to it.
func (e engine) player(spec game.Spec, clock game.TimeControl) (*match.Program, match.Player) {
	program := &match.Program{Command: e.Command, Env: e.environment(), Clock: clock, Left: clock.Full(), Turn: time.Second / 10}
	switch e.Protocol {
	case "gtp":
		return program, match.GTP{Program: program, Options: spec.Options, Setup: e.Setup}
	case "nboard":
		return program, match.NBoard{Program: program, Setup: e.Setup}
	}
	return program, match.Gomocup{Program: program, Game: spec.Game, Setup: e.Setup, Swap2: e.knowsSwap2 && spec.Opening == swap2}
}
