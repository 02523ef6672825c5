package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// swap2Time is short, since some programs say nothing to a command that they do not know.
const swap2Time = 3 * time.Second

// examine starts the program once on each board that it is to play, so that a fault shows before anybody challenges it.
func examine(ctx context.Context, c *Config) (engine, error) {
	e := engine{Config: c}
	for i, spec := range c.boards() {
		knows, err := c.try(ctx, spec)
		switch e.knowsSwap2 = e.knowsSwap2 || knows; {
		case errors.Is(err, match.ErrLate):
			return e, fmt.Errorf("%w; does it speak %s, and start within %v? See --protocol and --patience", err, c.Protocol, c.Patience)
		case err != nil && i == 0:
			return e, fmt.Errorf("%w; does it speak %s, and play %s? See --protocol, --game and --option", err, c.Protocol, describe(spec))
		case err != nil:
			return e, fmt.Errorf("%w; leave %s out with --game or --option", err, describe(spec))
		}
	}
	return e, nil
}

// try starts the program for a game and, if that has Swap2, asks it to open.
func (c *Config) try(ctx context.Context, spec game.Spec) (knowsSwap2 bool, err error) {
	play, err := games.Replay(spec)
	if err != nil {
		return false, err
	}
	starting, cancel := context.WithTimeout(ctx, c.Patience)
	defer cancel()
	_, player := engine{c, true}.player(spec, game.TimeControl{Minutes: 10})
	defer player.End()
	if err = player.Begin(starting, play); err != nil || spec.Opening != swap2 {
		return false, err
	}
	opening, cancel := context.WithTimeout(ctx, min(c.Patience, swap2Time))
	defer cancel()
	_, err = player.Decide(opening, play)
	return err == nil, nil
}

func describe(spec game.Spec) string {
	if options, _ := spec.Options.Chosen(); options["size"] != nil {
		return fmt.Sprintf("%s of size %v", spec.Game, options["size"])
	}
	return spec.Game
}

// boards has a spec for each size of board: a program is told no more before it must answer, and may be slow to start.
func (c *Config) boards() (specs []game.Spec) {
	tried := map[int]bool{}
	for _, name := range c.Terms.Games {
		module, _ := games.Find(name) // the terms have been checked
		if i := slices.IndexFunc(module.Options, func(o game.Option) bool { return o.Name == "size" }); i >= 0 {
			specs = append(specs, c.sizes(module.Info, module.Options[i])...)
		} else if !tried[module.Size] {
			spec := game.Spec{Game: name}
			if slices.Contains(module.Openings, swap2) && (len(c.Terms.Openings) == 0 || slices.Contains(c.Terms.Openings, swap2)) {
				spec.Opening = swap2
			}
			specs, tried[module.Size] = append(specs, spec), true
		}
	}
	return specs
}

func (c *Config) sizes(info game.Info, option game.Option) (specs []game.Spec) {
	for _, value := range option.Values {
		if allowed, size := c.Terms.Options[option.Name], fmt.Sprint(value); allowed == nil || slices.Contains(allowed, size) {
			spec, _ := wire.SpecWith(info, option.Name, size)
			specs = append(specs, spec)
		}
	}
	return specs
}
