package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/herna-hall/herna/internal/games/five/engine/gomocup"
)

func init() {
	register("engine", "Play by the Gomocup protocol on standard input and output.", &engineCommand{})
	// Piskvork runs programs named pbrain-*, and passes them no arguments.
	if len(os.Args) == 1 && strings.HasPrefix(strings.ToLower(filepath.Base(os.Args[0])), "pbrain-") {
		os.Args = append(os.Args, "engine")
	}
}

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
