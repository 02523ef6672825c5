package main

import (
	"context"
	"fmt"
	"os"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/tune"
)

type trainCommand struct {
	Seed uint64 `default:"1" help:"The seed of the games and of the fit."`
	To   string `default:"internal/games/reversi/engine/pattern/weights.gz" help:"Where to write the weights after each round."`
}

func (c *trainCommand) Run(ctx context.Context) error {
	return tune.Train(ctx, tune.Schedule, c.Seed, func(round tune.Round, model pattern.Model, errors [6]float64) error {
		fmt.Printf("%+v: the weights that played missed by %.2f discs\n", round, errors)
		return os.WriteFile(c.To, model.Encode(), 0o600)
	})
}
