package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/internal/games/reversi/engine/tune"
)

type spreadCommand struct {
	Games int `default:"40" help:"The games whose positions are searched."`
}

// Run prints the table for search/probcut.go.
func (c *spreadCommand) Run(ctx context.Context) error {
	var squares, counts search.Spreads
	searcher := search.New(pattern.Fitted(), 1<<20)
	for _, sample := range tune.Play(ctx, pattern.Fitted(), c.Games, search.Limits{Depth: 2}, rand.New(rand.NewPCG(1, 0))) {
		searcher.Forget()
		var values []float32 // by depth
		values = append(values, float32(pattern.Fitted().Value(sample.Board, sample.Board.Moves())))
		empties := sample.Board.Empty().Count()
		for depth := 1; depth < min(empties, search.FirstProbed+len(squares[0])); depth++ {
			values = append(values, float32(searcher.Search(ctx, sample.Board, search.Limits{Depth: depth, Exhaustive: true}).Scores[0].Value))
			if depth >= search.FirstProbed {
				miss := (values[depth] - values[search.Probe(depth)]) / search.Disc
				*squares.At(depth, empties) += miss * miss
				*counts.At(depth, empties)++
			}
		}
	}
	for tens, row := range squares {
		for i, sum := range row {
			fmt.Printf("%.1f, ", math.Sqrt(float64(sum/counts[tens][i])))
		}
		fmt.Println()
	}
	return ctx.Err()
}
