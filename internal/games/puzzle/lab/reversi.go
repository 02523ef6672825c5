package main

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	module "github.com/herna-hall/herna/internal/games/reversi"
	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/internal/games/reversi/puzzles"
	"github.com/herna-hall/herna/rules/reversi"
)

type reversiCommand struct {
	Seed  uint64 `default:"1"`
	Wins  int    `default:"28" help:"Puzzles to win, for each number of empty squares."`
	Draws int    `default:"9" help:"Puzzles to draw, likewise."`
	Out   string `default:"internal/games/reversi/puzzles/reversi.json.gz"`
}

// Run takes at most one puzzle from a game.
func (c reversiCommand) Run(ctx context.Context) error {
	random, player, solver := rand.New(rand.NewPCG(c.Seed, 0)), engine.New(1<<18, c.Seed), puzzles.NewSolver()
	set, games := collection{module: module.Module}, 0
	var wanted [puzzles.MostEmpties + 1]map[game.Goal]int
	for empties := puzzles.FewestEmpties; empties <= puzzles.MostEmpties; empties++ {
		wanted[empties] = map[game.Goal]int{game.GoalWin: c.Wins, game.GoalDraw: c.Draws}
	}
	for ; len(set.puzzles) < (c.Wins+c.Draws)*(puzzles.MostEmpties-puzzles.FewestEmpties+1); games++ {
		g, _, err := reversi.Replay(engine.Balanced(random))
		for taken := false; err == nil && !taken && !g.Over(); {
			move := player.Decide(ctx, g.Board(), game.Effort{Level: 4})
			if left := wanted[min(g.Board().Empty().Count(), puzzles.MostEmpties)]; left[game.GoalWin]+left[game.GoalDraw] > 0 {
				if p, ok := solver.Pose(ctx, g, move); ok && left[p.Goal] > 0 {
					if taken, err = set.add(p); taken {
						left[p.Goal]--
					}
				}
			}
			if err == nil {
				_, err = g.Play(move)
			}
		}
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return set.save(c.Out, games)
}
