package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/five/engine/tune"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/rules"
)

type tuneCommand struct {
	Game    rules.Variant `default:"gomoku" enum:"gomoku,renju" help:"Whose weights to tune; freestyle and pente use gomoku's."`
	Rounds  int           `default:"1" help:"Rounds of play, fit and trial."`
	Games   int           `default:"3000" help:"Games of self-play in a round."`
	Nodes   int           `default:"3000" help:"Nodes for a move."`
	Trial   int           `default:"200" help:"Openings in the match that decides whether to keep a fit."`
	Seed    uint64        `default:"1" help:"Seed of the openings."`
	Untuned bool          `help:"Start afresh, not from the built-in weights."`
	Out     string        `default:"internal/games/five/engine/board/weights.json" help:"Where to write the weights."`
}

func (c *tuneCommand) Run(ctx context.Context) error {
	model, rule := board.Tuned(), engine.RuleOf(c.Game)
	if c.Untuned {
		model = board.NewModel(board.Untuned())
	}
	random, searcher := rand.New(rand.NewPCG(c.Seed, 0)), search.New(1<<20)
	var games []tune.Game
	for round := 1; round <= c.Rounds; round++ {
		games = games[max(0, len(games)-c.Games):] // the last round's games are still worth learning from
		for range c.Games {
			games = append(games, tune.Play(ctx, model, searcher, rule, c.Nodes, random))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fitted := fit(model, games, rule)
		result, err := c.trial(ctx, fitted, model, random)
		if err != nil {
			return err
		}
		fmt.Printf("round %d: %v\n", round, result)
		if result.Wins > result.Losses {
			model = fitted
			text, err := json.Marshal(model.Weights)
			if err != nil {
				return err
			}
			if err := os.WriteFile(c.Out, append(text, '\n'), 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

func fit(model *board.Model, games []tune.Game, rule board.Rule) *board.Model {
	weights, roles := model.Weights, [][]board.Colour{{board.Black, board.White}}
	if rule == board.Renju {
		roles = [][]board.Colour{{board.Black}, {board.White}}
	}
	for _, sides := range roles {
		profile, losses := tune.Fit(model, games, rule, sides...)
		*weights.For(rule, sides[0]) = profile
		fmt.Printf("%+v\n", losses)
	}
	return board.NewModel(weights)
}

func (c *tuneCommand) trial(ctx context.Context, fitted, old *board.Model, random *rand.Rand) (match.Result, error) {
	var players [2]match.Player
	for i, model := range [2]*board.Model{fitted, old} {
		e := engine.New(2<<20, c.Seed)
		e.Model, e.Book = model, nil
		players[i] = playerOf(e, engine.Effort{Nodes: c.Nodes})
	}
	var text strings.Builder
	for range c.Trial {
		for _, p := range tune.Opening(old, engine.RuleOf(c.Game), random) {
			fmt.Fprint(&text, rules.Point{X: p.X(), Y: p.Y()}, " ")
		}
		text.WriteString("\n")
	}
	return matchOf(c.Game, text.String()).Run(ctx, players)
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
