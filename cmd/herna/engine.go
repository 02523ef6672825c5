package main

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine/gomocup"
	"github.com/herna-hall/herna/internal/games/reversi/engine/nboard"
)

type engineCommand struct {
	Protocol string        `default:"gomocup" enum:"gomocup,nboard" help:"gomocup for five-in-a-row, or nboard for Reversi."`
	Time     time.Duration `default:"10s" help:"Under nboard, which has no clock, think at most this long about a position; 0 for no limit."`
	Level    int           `default:"0" enum:"0,1,2,3,4,5,6" help:"Play at one of the hall's levels, 1 to 6; 0 uses all the time given."`
	Nodes    uint          `help:"Search at most this many positions for a move."`
}

func (c *engineCommand) Run(ctx context.Context) error {
	if c.Protocol == "nboard" {
		return nboard.Serve(ctx, os.Stdin, os.Stdout, nboard.Options{Level: c.Level, Nodes: int(c.Nodes), Time: c.Time, Seed: rand.Uint64()})
	}
	options := gomocup.Options{Level: c.Level, Nodes: int(c.Nodes), Seed: rand.Uint64()}
	if build, ok := debug.ReadBuildInfo(); ok {
		options.Version = strings.Trim(build.Main.Version, "()")
	}
	return gomocup.Serve(ctx, os.Stdin, os.Stdout, options)
}
