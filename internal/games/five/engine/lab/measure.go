package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/gomocup"
	"github.com/herna-hall/herna/internal/games/five/engine/match"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

type openingFlags struct {
	Game     rules.Variant `default:"gomoku" enum:"gomoku,freestyle,renju,pente" help:"The game to play."`
	Openings string        `default:"internal/games/five/engine/testdata/match-openings.txt" help:"One opening a line; each is played with both colours."`
}

func (f openingFlags) read() ([]*rules.Game, error) {
	text, err := os.ReadFile(f.Openings)
	if err != nil {
		return nil, err
	}
	openings, err := match.ParseOpenings(string(text), f.Game)
	if err == nil && len(openings) == 0 {
		err = fmt.Errorf("%s holds no opening", f.Openings)
	}
	return openings, err
}

type matchCommand struct {
	openingFlags
	First  string        `arg:"" help:"A program, with any arguments after spaces; or a level of the built-in engine, such as level-6."`
	Second string        `arg:"" help:"Its opponent."`
	Turn   time.Duration `default:"100ms" help:"Time for a move."`
	Odds   time.Duration `help:"Further time for each of the second program's moves."`
}

func (c *matchCommand) Run(ctx context.Context) error {
	openings, err := c.read()
	if err != nil {
		return err
	}
	players := [2]match.Player{playerNamed(c.First, c.Turn), playerNamed(c.Second, c.Turn+c.Odds)}
	result, err := match.Run(ctx, players, openings, func(g match.Game) {
		fmt.Printf("%.1f as %s %v\n", g.Score, [2]string{"black", "white"}[g.Black], g.Moves)
		if g.Forfeit != nil {
			fmt.Println("forfeit:", g.Forfeit)
		}
	})
	fmt.Println(result)
	for _, player := range players {
		if program, ok := player.(*gomocup.Program); ok && program.CPU > 0 {
			fmt.Printf("%s: %.1f s of processor time\n", program.Command[0], program.CPU.Seconds())
		}
	}
	return err
}

func playerNamed(name string, turn time.Duration) match.Player {
	for level := 1; level <= game.Levels; level++ {
		if name == fmt.Sprint("level-", level) {
			return match.Own{Engine: engine.New(engine.DefaultTable, 0), Effort: engine.Effort{Level: level, Time: turn}}
		}
	}
	return &gomocup.Program{Command: strings.Fields(name), Turn: turn}
}

type levelsCommand struct {
	openingFlags
	Levels []int `default:"2,3,4,5,6" enum:"2,3,4,5,6" help:"The levels to measure."`
	Nodes  int   `help:"Hold every level to this many nodes, to save time."`
}

func (c *levelsCommand) Run(ctx context.Context) error {
	openings, err := c.read()
	if err != nil {
		return err
	}
	for _, level := range c.Levels {
		var players [2]match.Player
		for i := range players {
			players[i] = match.Own{Engine: engine.New(engine.DefaultTable, uint64(i)), Effort: engine.Effort{Level: level - i, Nodes: c.Nodes}}
		}
		result, err := match.Run(ctx, players, openings, func(match.Game) {})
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
	problems, err := match.ParseProblems(text)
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
