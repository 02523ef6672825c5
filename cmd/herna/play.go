package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"

	"github.com/herna-hall/herna/internal/cli/terminal"
	"github.com/herna-hall/herna/rules"
)

type playCommand struct {
	File    string        `arg:"" optional:"" help:"A saved game to go on with, or to replay."`
	Game    rules.Variant `default:"gomoku" enum:"gomoku,freestyle,renju,pente,reversi" help:"The game: ${enum}."`
	Opening rules.Opening `default:"none" help:"The opening rule, such as swap2, soosorv-8 or balanced."`
	First   string        `default:"person" enum:"person,computer" help:"Who opens the game: ${enum}."`
	Second  string        `default:"computer" enum:"person,computer" help:"Who answers: ${enum}."`
	Level   int           `default:"3" enum:"1,2,3,4,5,6" help:"The computer's level, from 1 to 6."`
	Seed    uint64        `help:"Makes the computer's choices repeatable, in five-in-a-row and pente."`
}

// Run asks for no context, so that Ctrl-C also ends it while it loads a large file.
func (c *playCommand) Run() error {
	if c.File != "" && c.File != "-" {
		in, err := (&recordFlags{}).take(c.File)
		if err != nil {
			return err
		}
		if _ = in.Close(); in.module != nil {
			c.Game = rules.Variant(in.module.Name)
		}
	}
	return terminal.Run(context.Background(), os.Stdin, os.Stdout, terminal.Options{
		Variant: c.Game, Opening: c.Opening, Level: c.Level, File: c.File, Seed: cmp.Or(c.Seed, rand.Uint64()),
		Computer: [2]bool{c.First == "computer", c.Second == "computer"},
	})
}
