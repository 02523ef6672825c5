package main

import (
	"context"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/internal/games/reversi/engine/tune"
)

type bookCommand struct {
	Positions int    `default:"300" help:"The size of the book."`
	Depth     int    `default:"16" help:"The depth to which each position is searched."`
	To        string `default:"internal/games/reversi/engine/book.txt" help:"Where to write it."`
}

func (c *bookCommand) Run(ctx context.Context) error {
	return writeLines(ctx, c.To, tune.Book(ctx, search.New(pattern.Fitted(), 64<<20), c.Positions, c.Depth))
}

type balancedCommand struct {
	Lines int    `default:"1000" help:"How many lines to find."`
	Depth int    `default:"12" help:"The depth at which each must be nearly even."`
	Seed  uint64 `default:"1" help:"The seed of the lines."`
	To    string `default:"internal/games/reversi/engine/balanced.txt" help:"Where to write them."`
}

func (c *balancedCommand) Run(ctx context.Context) error {
	random := rand.New(rand.NewPCG(c.Seed, 0))
	return writeLines(ctx, c.To, tune.Balanced(ctx, search.New(pattern.Fitted(), 4<<20), c.Lines, c.Depth, random))
}

// writeLines leaves the file alone after an interrupt.
func writeLines(ctx context.Context, name string, lines []string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}
