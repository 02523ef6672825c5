// Command lab measures and trains the Reversi engine. Run it from the repository's root.
package main

import "github.com/herna-hall/herna/internal/games/lab"

func main() {
	var commands struct {
		Train    trainCommand    `cmd:"" help:"Fit the weights, from zero, to the engine's own games."`
		Spread   spreadCommand   `cmd:"" help:"Measure how well shallow searches predict deep ones."`
		Solve    solveCommand    `cmd:"" help:"Solve positions exactly."`
		Book     bookCommand     `cmd:"" help:"Make the opening book."`
		Balanced balancedCommand `cmd:"" help:"Find the nearly even lines of the opening balanced."`
	}
	lab.Main(&commands)
}
