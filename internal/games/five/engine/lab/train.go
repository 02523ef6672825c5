package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/five/engine/tune"
	"github.com/herna-hall/herna/rules"
)

// subject is the network that a command works with.
type subject struct {
	Game    rules.Variant `default:"gomoku" enum:"gomoku,renju,pente" help:"Whose network; freestyle uses gomoku's."`
	Network string        `help:"Its file, if not the one built in."`
}

func (s subject) weights() (*network.Weights, error) {
	if s.Network == "" {
		return board.TunedWeights(engine.RuleOf(s.Game)), nil
	}
	stored, err := os.ReadFile(s.Network)
	if err != nil {
		return nil, err
	}
	return network.Read(bytes.NewReader(stored))
}

func (s subject) model() (*board.Model, error) {
	weights, err := s.weights()
	return board.NewModel(func(board.Rule) *network.Weights { return weights }), err
}

type playCommand struct {
	subject
	Games int    `default:"5000" help:"Games to play."`
	Nodes int    `default:"1000" help:"Nodes for a move."`
	Seed  uint64 `default:"1" help:"Seed of the openings."`
}

func (c *playCommand) Run(ctx context.Context) error {
	model, err := c.model()
	random, searcher, out := rand.New(rand.NewPCG(c.Seed, 0)), search.New(256<<10), json.NewEncoder(os.Stdout)
	for i := 0; i < c.Games && err == nil && ctx.Err() == nil; i++ {
		err = out.Encode(tune.Play(ctx, model, searcher, engine.RuleOf(c.Game), c.Nodes, random))
	}
	return err
}

type fitCommand struct {
	subject
	Files     []string `arg:"" help:"Games, as play writes them, the latest last."`
	Out       string   `required:"" help:"Where to write the network."`
	Untrained bool     `help:"Start afresh."`
	Epochs    int      `default:"6" help:"Times to go through the games."`
	Rate      float32  `default:"0.015" help:"The first step's length."`
}

func (c *fitCommand) Run(ctx context.Context) error {
	games, err := c.games()
	if err != nil {
		return err
	}
	weights := tune.Untrained(rand.New(rand.NewPCG(1, 1)))
	if !c.Untrained {
		if weights, err = c.weights(); err != nil {
			return err
		}
	}
	before, after := tune.Fit(ctx, weights, games, tune.Schedule{Epochs: c.Epochs, Rate: c.Rate, Batch: 1024})
	fmt.Printf("%d games; on %d other positions the value's loss went from %.4f to %.4f, and the promise's from %.4f to %.4f\n",
		len(games), after.Positions, before.Value, after.Value, before.Promise, after.Promise)
	var stored bytes.Buffer
	if err := errors.Join(ctx.Err(), weights.Write(&stored)); err != nil {
		return err
	}
	return os.WriteFile(c.Out, stored.Bytes(), 0o600)
}

func (c *fitCommand) games() (games []tune.Game, err error) {
	for _, name := range c.Files {
		text, err := os.ReadFile(name) //nolint:gosec // the user names it
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(text) {
			games = append(games, tune.Game{})
			if err := json.Unmarshal(line, &games[len(games)-1]); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	games = slices.DeleteFunc(games, func(g tune.Game) bool { return g.Rule != engine.RuleOf(c.Game) })
	if len(games) == 0 {
		return nil, fmt.Errorf("the files have no game of %s", c.Game)
	}
	return games, nil
}

type bookCommand struct {
	Nodes int    `default:"1000000" help:"Nodes for a position."`
	Out   string `default:"internal/games/five/engine/book.txt" help:"Where to write the book."`
}

func (c *bookCommand) Run(ctx context.Context) error {
	book := engine.New(4*engine.DefaultTable, 1).MakeBook(ctx, c.Nodes)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return os.WriteFile(c.Out, []byte(book.String()), 0o600)
}
