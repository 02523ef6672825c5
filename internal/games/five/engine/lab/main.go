// Command lab measures and trains the engine. Run it from the repository's root.
package main

import "github.com/herna-hall/herna/internal/games/lab"

func main() {
	var commands struct {
		Levels   levelsCommand   `cmd:"" help:"Play each level against the one below."`
		Tactics  tacticsCommand  `cmd:"" help:"Solve positions with a forced win."`
		Play     playCommand     `cmd:"" help:"Play games against itself, to standard output."`
		Fit      fitCommand      `cmd:"" help:"Train a network on such games."`
		Book     bookCommand     `cmd:"" help:"Make the opening book."`
		Openings openingsCommand `cmd:"" help:"Make even openings for matches, to standard output."`
	}
	lab.Main(&commands)
}
