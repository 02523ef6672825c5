package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/five/engine/tune"
	"github.com/herna-hall/herna/rules"
)

type openingsCommand struct {
	subject
	Count int    `default:"100" help:"Openings to make."`
	Seed  uint64 `default:"1" help:"Their seed; they share none with play's."`
}

// even is a score of 45% to 55%.
const even = 40

func (c *openingsCommand) Run(ctx context.Context) error {
	model, err := c.model()
	if err != nil {
		return err
	}
	rule, random, searcher := engine.RuleOf(c.Game), rand.New(rand.NewPCG(c.Seed, 1)), search.New(engine.DefaultTable)
	for made := 0; made < c.Count && ctx.Err() == nil; {
		b, stones := model.NewBoard(rule, c.Game.Size()), tune.Opening(model, rule, random)
		if rule == board.Pente && stones[0] != board.At(b.Size()/2, b.Size()/2) {
			continue
		}
		var names []string
		for _, p := range stones {
			b.Play(p)
			names = append(names, rules.Point{X: p.X(), Y: p.Y()}.String())
		}
		if !slices.ContainsFunc([]int{500, 5000, 50_000}, func(nodes int) bool {
			score := searcher.Best(ctx, b, search.Limits{Nodes: nodes}).Score
			return max(score, -score) > even
		}) {
			made++
			fmt.Println(strings.Join(names, " "))
		}
	}
	return ctx.Err()
}
