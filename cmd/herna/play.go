package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"

	"github.com/herna-hall/herna/internal/cli/terminal"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
)

type playCommand struct {
	File    string        `arg:"" optional:"" help:"A saved game to go on with, or to replay."`
	Game    rules.Variant `default:"gomoku" enum:"gomoku,freestyle,renju,pente,reversi,go" help:"The game: ${enum}."`
	Opening rules.Opening `default:"none" help:"The opening rule, such as swap2, soosorv-8 or balanced."`
	First   string        `default:"person" enum:"person,computer" help:"Who opens the game: ${enum}."`
	Second  string        `default:"computer" enum:"person,computer" help:"Who answers: ${enum}."`
	Level   int           `default:"3" enum:"1,2,3,4,5,6" help:"The computer's level, from 1 to 6."`
	Seed    uint64        `help:"Makes the computer's choices repeatable, except in Go."`

	Go goFlags `embed:""`
}

type goFlags struct {
	Size     int      `json:"size,omitempty" help:"In Go, the lines of the board: 9, 13 or 19."`
	Rules    string   `json:"rules,omitempty" help:"In Go, japanese or chinese."`
	Handicap int      `json:"handicap,omitempty" help:"In Go, Black's stones in advance: 2 to 9."`
	Komi     *float64 `json:"komi,omitempty" help:"In Go, White's points in advance, if not the usual."`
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
	options, err := json.Marshal(c.Go)
	if err != nil {
		return err
	} else if c.Go != (goFlags{}) && c.Game != "go" {
		return errors.New("--size, --rules, --handicap and --komi need --game go")
	}
	return terminal.Run(context.Background(), os.Stdin, os.Stdout, terminal.Options{
		GameOptions: game.Options(options), Variant: c.Game, Opening: c.Opening, Level: c.Level, File: c.File, Seed: cmp.Or(c.Seed, rand.Uint64()),
		Computer: [2]bool{c.First == "computer", c.Second == "computer"},
	})
}
