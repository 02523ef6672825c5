package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
)

type solveCommand struct {
	File  string `arg:"" help:"One position a line: 64 of X, O and - from a1 to h8, a space, and the side to move."`
	Table int    `default:"16" help:"The size of the table, in MiB."`
}

var position = regexp.MustCompile(`^\W??([-XO]{64})\s+([XO])`)

func (c *solveCommand) Run(ctx context.Context) error {
	text, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	searcher := search.New(pattern.Fitted(), c.Table<<20)
	for i, line := range strings.Split(string(text), "\n") {
		parts := position.FindStringSubmatch(line)
		switch {
		case strings.TrimSpace(line) == "":
			continue
		case parts == nil:
			return fmt.Errorf("line %d is not a position", i+1)
		}
		b, began := engine.Drawn(parts[1], parts[2][0]), time.Now()
		searcher.Forget()
		result := searcher.Search(ctx, b, search.Limits{})
		if !result.Exact {
			return ctx.Err()
		}
		best := result.Scores[0]
		fmt.Printf("%d: %v %+d, %d empty squares, %d nodes, %.2f s\n", i+1, best.Move, best.Value/search.Disc, b.Empty().Count(), result.Nodes, time.Since(began).Seconds())
	}
	return nil
}
