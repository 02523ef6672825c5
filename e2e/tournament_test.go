package e2e

import (
	"context"
	"sync"
	"testing"

	"github.com/schollz/progressbar/v3"

	"github.com/herna-hall/herna/e2e/internal/setups"
	"github.com/herna-hall/herna/internal/cli/bench"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

func silently(_ string, total int) *progressbar.ProgressBar {
	return progressbar.DefaultSilent(int64(total))
}

func TestTournamentRunsThroughOutsideServers(t *testing.T) {
	for _, name := range []string{setups.Prosody, setups.Ejabberd} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const players, rounds = 5, 2
			hall, err := setups.Start(t.Context(), name, everybodyIsLocal)
			testenv.Check(t, err)
			defer hall.Close()
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			running, err := bench.StartHall(ctx, bench.Setup{URL: hall.URL})
			testenv.Check(t, err)
			result, err := bench.RunTournament(ctx, bench.Tournament{Hall: running, Players: players, Rounds: rounds, Progress: silently})
			testenv.Check(t, err)
			var points float64
			for _, standing := range result.Standings {
				points += standing.Points
			}
			// A round has two games and a bye, worth a point each.
			if len(result.Rounds) != rounds || len(result.Standings) != players || points != 3*rounds {
				t.Errorf("the event ended as %+v", result)
			}
		})
	}
}

// The hall is killed as round 2 is being paired, in the middle of that round,
// and again when round 3's players have been seated.
func TestTournamentOutlivesItsReferee(t *testing.T) {
	const players, rounds, boards = 8, 3, 4
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{everybodyIsLocal}})
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()

	var mu sync.Mutex
	var restarts sync.WaitGroup
	finished, kills := map[string]bool{}, 0
	strike := func(table wire.Table) {
		mu.Lock()
		defer mu.Unlock()
		if table.Status == wire.Over {
			finished[table.Code] = true
		}
		due := []bool{
			len(finished) >= boards,
			table.Status == wire.Playing && len(table.Moves) == 3,
			len(finished) > boards && table.Status == wire.Waiting,
			false,
		}
		if due[kills] {
			kills++
			restarts.Wait()
			hall.Kill()
			restarts.Go(func() {
				if err := hall.Start(ctx); err != nil {
					t.Error(err)
				}
			})
		}
	}
	running, err := bench.StartHall(ctx, bench.Setup{URL: hall.URL})
	testenv.Check(t, err)
	result, err := bench.RunTournament(ctx, bench.Tournament{Hall: running, Players: players, Rounds: rounds, OnTable: strike, Progress: silently})
	restarts.Wait()
	if err != nil || kills != 3 || len(result.Rounds) != rounds {
		t.Fatalf("%d rounds after %d kills: %v", len(result.Rounds), kills, err)
	}

	games := storetest.Open(t, store.Config{Dir: hall.DataDir})
	for _, standing := range result.Standings {
		account, err := users.ByNick(ctx, games, standing.Nick)
		testenv.Check(t, err)
		count, opponents, points := storetest.CountGames(t, games, account.ID), map[int64]bool{}, 0.0
		testenv.Check(t, played.EachRated(ctx, games, played.HistoryQuery{Account: account.ID}, func(g played.Game) error {
			opponents[g.Players[0]+g.Players[1]-account.ID] = true
			if g.Result == "draw" {
				points += 0.5
			} else if (g.Result == "black") == (g.Players[g.Black] == account.ID) {
				points++
			}
			return nil
		}))
		unfinished, err := played.Running(ctx, games, 1)
		testenv.Check(t, err)
		if count != rounds || len(opponents) != rounds || points != standing.Points || len(unfinished) > 0 {
			t.Errorf("%+v has %d games against %d people for %v points, and %d running", standing, count, len(opponents), points, len(unfinished))
		}
	}
}
