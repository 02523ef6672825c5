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
	"github.com/herna-hall/herna/internal/games/weiqi/engine/gtp"
	"github.com/herna-hall/herna/rules/weiqi"
)

type engineCommand struct {
	Protocol string        `default:"gomocup" enum:"gomocup,nboard,gtp" help:"gomocup for five-in-a-row, nboard for Reversi, or gtp for Go."`
	Time     time.Duration `default:"10s" help:"Under nboard and gtp, think at most this long about a position; 0 for no limit."`
	Level    int           `default:"0" enum:"0,1,2,3,4,5,6" help:"Play at one of the hall's levels, 1 to 6; 0 uses all the time given."`
	Nodes    uint          `help:"Search at most this many positions, or in Go playouts, for a move."`
	Rules    string        `default:"chinese" enum:"chinese,japanese" help:"Under gtp, which does not say, the rules of Go: chinese or japanese."`
}

func (c *engineCommand) Run(ctx context.Context) error {
	if c.Protocol == "nboard" {
		return nboard.Serve(ctx, os.Stdin, os.Stdout, nboard.Options{Level: c.Level, Nodes: int(c.Nodes), Time: c.Time, Seed: rand.Uint64()})
	}
	options := gomocup.Options{Level: c.Level, Nodes: int(c.Nodes), Seed: rand.Uint64()}
	if build, ok := debug.ReadBuildInfo(); ok {
		options.Version = strings.Trim(build.Main.Version, "()")
	}
	if c.Protocol == "gtp" {
		return gtp.Serve(ctx, os.Stdin, os.Stdout, gtp.Options{
			Rules: weiqi.Rules(c.Rules), Level: c.Level, Nodes: options.Nodes, Time: c.Time, Seed: options.Seed, Version: options.Version,
		})
	}
	return gomocup.Serve(ctx, os.Stdin, os.Stdout, options)
}
