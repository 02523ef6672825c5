package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/five/engine/tactics"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/rules"
)

// matchOf is a match at one of the games. 200 moves draw, as in Gomocup's renju.
func matchOf(variant rules.Variant, openings string) match.Match {
	module, _ := games.Find(string(variant)) // the flags allow no other
	return match.Match{Module: module, Openings: openings, MostMoves: 200}
}

func playerOf(e *engine.Engine, effort engine.Effort) match.Own {
	return func(ctx context.Context, p game.Position) string {
		return e.Decide(ctx, p.(five.Position).Game, effort).String()
	}
}

type levelsCommand struct {
	Game     rules.Variant `default:"gomoku" enum:"gomoku,freestyle,renju,pente" help:"The game to play."`
	Openings string        `default:"internal/games/five/engine/testdata/match-openings.txt" help:"One opening a line; each is played with both colours."`
	Levels   []int         `default:"2,3,4,5,6" enum:"2,3,4,5,6" help:"The levels to measure."`
	Nodes    int           `help:"Hold every level to this many nodes, to save time."`
}

func (c *levelsCommand) Run(ctx context.Context) error {
	openings, err := os.ReadFile(c.Openings)
	if err != nil {
		return err
	}
	for _, level := range c.Levels {
		var players [2]match.Player
		for i := range players {
			players[i] = playerOf(engine.New(engine.DefaultTable, uint64(i)), engine.Effort{Level: level - i, Nodes: c.Nodes})
		}
		result, err := matchOf(c.Game, string(openings)).Run(ctx, players)
		fmt.Printf("level %d against %d: %v\n", level, level-1, result)
		if err != nil {
			return err
		}
	}
	return nil
}

type tacticsCommand struct {
	File string        `default:"internal/games/five/engine/testdata/tactics.jsonl" help:"The positions."`
	Time time.Duration `default:"1s" help:"Time for a position."`
}

func (c *tacticsCommand) Run(ctx context.Context) error {
	text, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	problems, err := tactics.ParseProblems(text)
	if err != nil {
		return err
	}
	searcher, listed, proven := search.New(engine.DefaultTable), 0, 0
	for _, problem := range problems {
		switch answer := problem.Solve(ctx, searcher, search.Limits{Time: c.Time}); {
		case answer.Listed:
			listed++
		case answer.Proven:
			proven++
		default:
			fmt.Printf("%s: missed, played %s\n", problem.ID, answer.Move)
		}
	}
	fmt.Printf("%d of %d solved: %d by a listed move, %d by another that it proved\n", listed+proven, len(problems), listed, proven)
	return ctx.Err()
}
