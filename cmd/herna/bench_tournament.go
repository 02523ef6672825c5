package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/herna-hall/herna/internal/cli/bench"
	"github.com/herna-hall/herna/internal/events/pairing"
)

func (c *benchCommand) runTournament(ctx context.Context, setup bench.Setup) error {
	if c.Tournament < 2 || c.Tournament > pairing.MaxPlayers || c.Rounds < 1 || c.Rounds > pairing.MaxRounds {
		return fmt.Errorf("--tournament takes 2 to %d players, and --rounds 1 to %d", pairing.MaxPlayers, pairing.MaxRounds)
	}
	for _, setup.XMPP = range c.XMPP {
		hall, err := bench.StartHall(ctx, setup)
		if err != nil {
			return err
		}
		result, err := bench.RunTournament(ctx, bench.Tournament{
			Hall: hall, Players: c.Tournament, Rounds: c.Rounds, Progress: benchProgress,
		})
		hall.Close()
		switch {
		case err != nil:
		case c.JSON:
			err = json.NewEncoder(os.Stdout).Encode(result)
		default:
			err = result.Print(os.Stdout)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
