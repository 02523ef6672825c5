package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/e2e/internal/standin"
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
)

// saboteur kills a hall three times: as a game ends and the next is paired, in mid-game, and with players just seated.
type saboteur struct {
	sync.Mutex
	restart  func()
	finished map[string]bool
	kills    int
}

func (s *saboteur) see(table wire.Table) {
	s.Lock()
	defer s.Unlock()
	if table.Status == wire.Over {
		s.finished[table.Code] = true
	}
	if []bool{
		table.Status == wire.Over,
		table.Status == wire.Playing && len(table.Moves) == 2 && len(s.finished) >= 3,
		table.Status == wire.Waiting && len(s.finished) >= 6,
		false,
	}[s.kills] {
		s.kills++
		s.restart()
	}
}

func (s *saboteur) done() bool {
	s.Lock()
	defer s.Unlock()
	return s.kills == 3 && len(s.finished) >= 10
}

func TestCupsOutliveTheirReferee(t *testing.T) {
	plans := map[contests.Format]map[string]any{
		contests.Knockout: {"matchGames": 2, "thirdPlace": true},
		contests.Arena:    {"duration": 60},
	}
	for format, plan := range plans {
		t.Run(string(format)+"/sqlite", func(t *testing.T) {
			t.Parallel()
			hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{everybodyIsLocal}})
			playThroughKills(t, hall, store.Config{Dir: hall.DataDir}, format, plan)
		})
		t.Run(string(format)+"/mysql-prosody", func(t *testing.T) {
			t.Parallel()
			dsn, xmpp := testenv.NewDatabase(t, scratch.MySQL), testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
			hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: append(xmpp.AccountFlags(), everybodyIsLocal, "--xmpp-rate=-1", "--db="+dsn)})
			playThroughKills(t, hall, store.Config{DSN: dsn}, format, plan)
		})
	}
}

// tiedUntilSuddenDeath lets the opener win a match's own games, and else the earlier nickname.
func tiedUntilSuddenDeath(you wire.EventSelf, players [2]string) string {
	if you.Game > 0 && you.Phase == "" {
		return players[1]
	}
	return max(players[0], players[1])
}

func playThroughKills(t *testing.T, hall *scratch.Herna, database store.Config, format contests.Format, plan map[string]any) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	var restarts, playing sync.WaitGroup
	defer playing.Wait()
	defer cancel()
	killer := &saboteur{finished: map[string]bool{}, restart: func() {
		restarts.Wait()
		hall.Kill()
		restarts.Go(func() {
			if err := hall.Start(ctx); err != nil {
				t.Error(err)
			}
		})
	}}
	var field []*standin.Player
	var created struct{ Event int64 }
	for i := range 5 {
		site := hallclient.NewSite(hall.URL)
		testenv.Check(t, site.SignUp(ctx, fmt.Sprint("player", i+1), rand.Text()))
		if i == 0 {
			body := map[string]any{"name": "Cup", "format": format, "starts": time.Now().Add(9 * time.Minute), "game": "gomoku", "opening": "none", "minutes": 10}
			maps.Copy(body, plan)
			testenv.Check(t, site.Call(ctx, "/api/v1/events", body, &created))
		}
		p, err := standin.Join(ctx, site, killer.see)
		testenv.Check(t, err)
		defer p.Close()
		testenv.Check(t, p.Order(ctx, "event.enter", created.Event))
		playing.Go(func() { p.Play(ctx, tiedUntilSuddenDeath) })
		field = append(field, p)
	}
	s := storetest.Open(t, database)
	testenv.Check(t, field[0].Order(ctx, "event.hurry", created.Event))

	var cup *contests.Tournament
	for stopped := format != contests.Arena; cup == nil || !cup.Status.Over(); <-time.After(100 * time.Millisecond) {
		var err error
		cup, err = contests.FindTournament(ctx, s, created.Event)
		testenv.Check(t, err)
		if !stopped && killer.done() && everybodyIsPaired(cup) {
			testenv.Check(t, field[0].Order(ctx, "event.stop", created.Event))
			stopped = true
		}
	}
	if !killer.done() || cup.Status != contests.Finished {
		t.Fatalf("it was %s before the last kill: %+v", cup.Status, cup.Pairings)
	}
	restarts.Wait()
	wantOneGameEach(t, s, cup)
	places := make([]int, len(cup.Entries))
	for i, entry := range cup.Entries {
		places[i] = entry.Place
	}
	// Five players have three byes, and five matches of three games.
	if format == contests.Knockout && (len(cup.Pairings) != 3+5*3 || !slices.Equal(places, []int{1, 2, 3, 4, 5})) {
		t.Errorf("%d pairings gave the places %v", len(cup.Pairings), places)
	}
}

// everybodyIsPaired can stay false for long, since an arena goes on without those who are slow to reconnect.
func everybodyIsPaired(cup *contests.Tournament) bool {
	return !slices.ContainsFunc(cup.Entries, func(e contests.Entry) bool {
		return tourney.Tournament{Tournament: cup}.BoardOf(e.Account) == nil
	})
}

func wantOneGameEach(t *testing.T, s *store.Store, cup *contests.Tournament) {
	paired, codes := map[int64]int{}, map[string]bool{}
	for _, p := range cup.Pairings {
		outcome := pairing.Outcome(p.Outcome)
		if outcome == pairing.Bye {
			continue
		}
		g, err := played.Find(t.Context(), s, p.Game)
		if err != nil || codes[p.Game] || !outcome.Played() || g.Players != p.Players || (g.Result == "black") != (outcome.Points()[g.Black] == 1) {
			t.Errorf("%+v has the game %+v: %v", p, g, err)
		}
		codes[p.Game] = true
		paired[p.Players[0]]++
		paired[p.Players[1]]++
	}
	for _, entry := range cup.Entries {
		if games := storetest.CountGames(t, s, entry.Account); games != paired[entry.Account] || games == 0 {
			t.Errorf("%s has %d games for %d pairings", entry.Nick, games, paired[entry.Account])
		}
	}
	if running, err := played.Running(t.Context(), s, 1); err != nil || len(running) > 0 {
		t.Errorf("%d games are still running: %v", len(running), err)
	}
}
