package bot

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/internal/protocol/wire"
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

// examine starts the program on each board that it is to play, so that a fault shows before anybody challenges it.
func examine(ctx context.Context, c *Config) (engine, error) {
	e := engine{Config: c}
	for i, spec := range c.boards() {
		if err := e.try(ctx, spec, func(match.Player, *game.Play) {}); err != nil && i == 0 {
			return e, fmt.Errorf("%w; does it speak %s, and play %s? See --protocol, --game and --option", err, c.Protocol, describe(spec))
		} else if err != nil {
			return e, fmt.Errorf("%w; leave %s out with --game or --option", err, describe(spec))
		}
	}
	if c.Protocol != "gomocup" {
		return e, nil
	}
	// Some programs say nothing to a command that they do not know.
	const answerTime = 3 * time.Second
	err := engine{c, true}.try(ctx, game.Spec{Game: "gomoku", Opening: swap2}, func(player match.Player, play *game.Play) {
		ctx, cancel := context.WithTimeout(ctx, min(c.Patience, answerTime))
		defer cancel()
		_, err := player.Decide(ctx, play)
		e.knowsSwap2 = err == nil
	})
	return e, err
}

func describe(spec game.Spec) string {
	if options, _ := spec.Options.Chosen(); options["size"] != nil {
		return fmt.Sprintf("%s of size %v", spec.Game, options["size"])
	}
	return spec.Game
}

// boards has a spec for each game, and for each size of one that has several.
func (c *Config) boards() (specs []game.Spec) {
	for _, name := range c.Terms.Games {
		module, _ := games.Find(name) // the terms have been checked
		i := slices.IndexFunc(module.Options, func(o game.Option) bool { return o.Name == "size" })
		if i < 0 {
			specs = append(specs, game.Spec{Game: name})
			continue
		}
		for _, value := range module.Options[i].Values {
			if allowed, size := c.Terms.Options["size"], fmt.Sprint(value); allowed == nil || slices.Contains(allowed, size) {
				spec, _ := wire.SpecWith(module.Info, "size", size)
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

func (e engine) try(ctx context.Context, spec game.Spec, then func(match.Player, *game.Play)) error {
	play, err := games.Replay(spec)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, e.Patience)
	defer cancel()
	_, player := e.player(spec, game.TimeControl{Minutes: 10})
	defer player.End()
	if err = player.Begin(ctx, play); err == nil {
		then(player, play)
	}
	return err
}
