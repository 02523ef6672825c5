package main

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
	"github.com/herna-hall/herna/rules"
)

type attacksCommand struct {
	Game  rules.Variant `arg:"" enum:"gomoku,renju" help:"gomoku or renju."`
	Seed  uint64        `default:"1"`
	Count int           `default:"75" help:"How many puzzles to make."`
	Out   string        `default:"internal/games/five/puzzles" help:"The folder."`
}

// An attack from an emptier board has many other ways to win, which cannot be proven.
const fewestAttackStones = 16

func (c attacksCommand) Run(ctx context.Context) error {
	set, player, solver := collection{module: fiveModules[c.Game]}, engine.New(1<<16, c.Seed), proof.New()
	random, games := rand.New(rand.NewPCG(c.Seed, 1)), 0
	for ; len(set.puzzles) < c.Count && ctx.Err() == nil; games++ {
		threats := 2 + min(len(set.puzzles)%3, 1) // two in three have the most
		for b := opening(c.Game, random); len(b.Moves()) < longestGame && b.Count(b.Turn(), board.Five) == 0; {
			if len(b.Moves()) >= fewestAttackStones {
				if found, ok := puzzles.PoseAttack(ctx, solver, b, threats); ok {
					if _, err := set.add(found); err != nil {
						return err
					}
					break
				}
			}
			b.Play(player.Move(ctx, b, slices.DeleteFunc(b.Candidates(nil), b.Forbidden), engine.Effort{Level: 2}))
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return set.save(filepath.Join(c.Out, string(c.Game)+"-attacks.json.gz"), games)
}
