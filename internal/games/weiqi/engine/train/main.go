// Command train learns the weights of the Go engine's policy from games in SGF. See docs/go-engine.md.
package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/alecthomas/kong"
)

type command struct {
	Folder  string `arg:"" type:"existingdir" help:"Games in SGF, one a file, at any depth."`
	Without string `type:"existingfile" help:"Leave out the games of this file of JSON lines, which are kept for measuring."`
	Games   int    `default:"14000" help:"Take at most so many games on 19 lines. All the smaller ones are taken."`
	Seen    uint8  `default:"10" help:"Keep a pattern once it has been played so often."`
	Seed    uint64 `default:"1" help:"Decides the choice of games, their order and the moves that are compared."`
	Out     string `default:"internal/games/weiqi/engine/policy/weights.bin" help:"Where to write the weights."`
}

func main() {
	var c command
	kong.Parse(&c).FatalIfErrorf(c.run())
}

func (c *command) run() error {
	random := rand.New(rand.NewPCG(c.Seed, 0))
	games, err := c.load(random)
	if err != nil {
		return err
	}
	held := len(games) / 100
	if held == 0 {
		return errors.New("training needs at least 100 games")
	}
	l := newLearner(random)
	l.collect(games[held:], c.Seen)
	fmt.Println(len(games)-held, "games,", l.weights.Patterns, "patterns")
	l.learn(games[held:])
	fmt.Printf("first choice right in %.1f%% of the moves of %d other games\n", 100*l.accuracy(games[:held]), held)
	return os.WriteFile(c.Out, l.weights.Encode(), 0o600)
}
