package main

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"

	"github.com/herna-hall/herna/internal/games/five/engine/gomocup"
)

type engineCommand struct {
	Level int  `default:"0" enum:"0,1,2,3,4,5,6" help:"Play at one of the hall's levels, 1 to 6; 0 uses all the time given."`
	Nodes uint `help:"Search at most this many positions for a move."`
}

func (c *engineCommand) Run(ctx context.Context) error {
	options := gomocup.Options{Level: c.Level, Nodes: int(c.Nodes), Seed: rand.Uint64()}
	if build, ok := debug.ReadBuildInfo(); ok {
		options.Version = strings.Trim(build.Main.Version, "()")
	}
	return gomocup.Serve(ctx, os.Stdin, os.Stdout, options)
}
