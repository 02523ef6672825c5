package bench

import (
	"strings"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rules"
)

func tinyRun(t *testing.T, transport hallclient.Transport) (Setup, Plan) {
	t.Parallel()
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	return Setup{Transport: transport, Binary: binary, XMPP: Builtin, Database: SQLite}, Plan{
		Games: 3, MoveEvery: 100 * time.Millisecond, Duration: time.Second,
		Progress: func(_ string, total int) *progressbar.ProgressBar { return progressbar.DefaultSilent(int64(total)) },
	}
}

func checkAccounts(t *testing.T, f Figures, scheduled int) {
	t.Helper()
	if f.Moves == 0 || f.Moves+f.Unsent != scheduled || f.Lost != 0 || f.Errors != 0 || f.P50 <= 0 || f.P99 < f.P50 {
		t.Errorf("%d moves were due: %+v", scheduled, f)
	}
}

func TestTinyRun(t *testing.T) {
	for _, transport := range []hallclient.Transport{hallclient.WebSocket, hallclient.BOSH} {
		t.Run(string(transport), func(t *testing.T) {
			setup, plan := tinyRun(t, transport)
			plan.Floor, plan.Restart, plan.Spectators, plan.Browsing = true, true, 1, 1
			r, err := Run(t.Context(), setup, plan)
			if err != nil {
				t.Fatal(err)
			}
			checkAccounts(t, r.Figures, 30)
			checkAccounts(t, r.Floor.Figures, 30)
			if r.SpectatorSeen == 0 || r.Restart.Back != 6 || r.Restart.MissingMoves != 0 {
				t.Errorf("spectators saw %d moves; restart %+v", r.SpectatorSeen, r.Restart)
			}
			var table strings.Builder
			if err := Print(&table, []*Result{r}); err != nil || !strings.Contains(table.String(), "all 6 players back") {
				t.Errorf("%v:\n%s", err, &table)
			}
		})
	}
}

func tinyCrowd(t *testing.T) *crowd {
	setup, plan := tinyRun(t, hallclient.WebSocket)
	hall, err := StartHall(t.Context(), setup)
	testenv.Check(t, err)
	t.Cleanup(hall.Close)
	c, err := gather(t.Context(), hall, plan)
	testenv.Check(t, err)
	t.Cleanup(c.leave)
	return c
}

func TestSomebodyInTheLobbyFetchesBothLists(t *testing.T) {
	c := tinyCrowd(t)
	testenv.Check(t, c.addBrowser(t.Context(), 0))
	if pages := c.lobbyPages.Load(); pages < 2 {
		t.Errorf("%d pages were fetched", pages)
	}
}

// A generator that waited for the hall would show one slow move and many quick ones.
func TestStalledHallDelaysEveryMoveThatWasDue(t *testing.T) {
	c := tinyCrowd(t)
	if err := c.hall.process.Freeze(); err != nil {
		t.Skip(err)
	}
	time.AfterFunc(1500*time.Millisecond, func() { _ = c.hall.process.Thaw() })
	f, err := c.play(t.Context(), c.plan.MoveEvery, 0, time.Second)
	if checkAccounts(t, f, 30); err != nil || f.P50 < 500 {
		t.Errorf("median %.0f ms, %v", f.P50, err)
	}
}

func TestGamesArePlayedToTheirEndAndBegunAgain(t *testing.T) {
	c := tinyCrowd(t)
	for finished := int64(0); finished <= int64(len(c.games)); finished = c.finished.Load() {
		f, err := c.play(t.Context(), 30*time.Millisecond, 0, 600*time.Millisecond)
		if checkAccounts(t, f, 60); err != nil || t.Failed() {
			t.Fatal(err)
		}
	}
}

func TestMoveThatNeverArrivesIsLost(t *testing.T) {
	counts, now := newTally(), time.Now()
	sent, waiting := due{now.Add(-2 * time.Second), counts}, due{now.Add(-time.Second), counts}
	g := &match{phase: inFlight, latest: sent, backlog: []due{sent, waiting}}
	if g.giveUp(now, false); counts.unsent != 1 || counts.lost != 0 {
		t.Fatalf("%d unsent, %d lost", counts.unsent, counts.lost)
	}
	if g.giveUp(now, true); counts.lost != 1 || percentile(counts.all, 99) < 2000 {
		t.Fatalf("%d lost, p99 %.0f ms", counts.lost, percentile(counts.all, 99))
	}
}

func TestScriptsAreLegalAndEndOnTheirLastMove(t *testing.T) {
	for length := shortestWin; length <= longestGame; length += 2 {
		for range 20 {
			g, _ := rules.New(rules.Gomoku, rules.NoOpening)
			for _, at := range newScript(length) {
				action, _ := rules.ParseAction(at, g.Size())
				if err := g.Apply(action); err != nil {
					t.Fatalf("%s in a game of %d: %v", at, length, err)
				}
			}
			if g.Outcome().End != rules.EndFive {
				t.Fatalf("a game of %d has not ended", length)
			}
		}
	}
}

func TestFindLimitFromEitherSide(t *testing.T) {
	const limit = 3000
	for _, first := range []float64{100, 2999, 50_000} {
		best, _, _ := findLimit(first, func(rate float64) (Figures, error) {
			return Figures{Offered: rate, Moves: 1, P99: limitP99 * rate / limit}, nil
		})
		if best.Offered >= limit || best.Offered < limit/limitPrecision {
			t.Errorf("from %.0f, found %.0f", first, best.Offered)
		}
	}
}

func TestOneStallDoesNotSetTheLimit(t *testing.T) {
	const limit = 3000
	stalled := false
	best, _, _ := findLimit(500, func(rate float64) (Figures, error) {
		figures := Figures{Offered: rate, Moves: 1, P99: limitP99 * rate / limit}
		if !stalled {
			stalled, figures.P99 = true, 2*limitP99
		}
		return figures, nil
	})
	if best.Offered >= limit || best.Offered < limit/limitPrecision {
		t.Errorf("found %.0f", best.Offered)
	}
}
