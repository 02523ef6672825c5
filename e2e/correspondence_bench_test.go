package e2e

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/herna-hall/herna/internal/cli/bench"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

var gamesByDays = flag.Int("correspondence.games", 100_000, "running games in BenchmarkCorrespondence's full hall")

// stoppedHall is a hall with one member who is logged in.
type stoppedHall struct {
	*scratch.Herna
	dir     string
	site    *hallclient.Site
	figures map[string][]float64
}

// BenchmarkCorrespondence measures an empty hall and one full of correspondence games by turns, and reports medians.
func BenchmarkCorrespondence(b *testing.B) {
	halls := map[string]*stoppedHall{"empty": newStoppedHall(b), "full": newStoppedHall(b)}
	fillWithGamesByDays(b, halls["full"].dir)
	for b.Loop() {
		halls["empty"].measure(b, 0)
		halls["full"].measure(b, correspondence.MaxGames)
	}
	b.ReportMetric(0, "ns/op")
	for name, h := range halls {
		for unit, values := range h.figures {
			slices.Sort(values)
			b.ReportMetric(values[len(values)/2], name+"-"+unit)
		}
	}
}

func newStoppedHall(b *testing.B) *stoppedHall {
	h := &stoppedHall{dir: b.TempDir(), figures: map[string][]float64{}}
	h.Herna = testenv.NewHerna(b, scratch.HernaOptions{Flags: []string{"--data=" + h.dir, everybodyIsLocal}})
	h.site = hallclient.NewSite(h.URL)
	testenv.Check(b, h.site.SignUp(b.Context(), "Busy", "correct horse"))
	testenv.Check(b, h.Stop())
	return h
}

func (h *stoppedHall) measure(b *testing.B, listed int) {
	note := func(unit string, value float64) { h.figures[unit] = append(h.figures[unit], value) }
	for range 5 {
		began := time.Now()
		testenv.Check(b, h.Launch())
		for h.Ready(b.Context()) != nil { // more often than Start asks
			if time.Sleep(2 * time.Millisecond); !h.Running() {
				b.Fatal(h.Tail())
			}
		}
		note("start-ms", time.Since(began).Seconds()*1000)
		for range 10 {
			var list struct{ Games []struct{} }
			began = time.Now()
			testenv.Check(b, h.site.Call(b.Context(), "/api/v1/correspondence", nil, &list))
			if note("list-ms", time.Since(began).Seconds()*1000); len(list.Games) != listed {
				b.Fatalf("%d games are listed, want %d", len(list.Games), listed)
			}
		}
		testenv.Check(b, h.Stop())
	}
	live, err := bench.Run(b.Context(),
		bench.Setup{Binary: h.Argv[0], XMPP: bench.Builtin, Database: bench.SQLite, Transport: hallclient.WebSocket, Flags: []string{"--data=" + h.dir}},
		bench.Plan{Games: 100, MoveEvery: time.Second / 2, WarmUp: time.Second, Duration: 10 * time.Second, Progress: func(string, int) *progressbar.ProgressBar {
			return progressbar.DefaultSilent(-1)
		}})
	testenv.Check(b, err)
	if live.Lost > 0 || live.Errors > 0 {
		b.Fatalf("%d moves lost, %d errors: %s", live.Lost, live.Errors, live.FirstError)
	}
	note("move-p50-ms", live.P50)
	note("move-p99-ms", live.P99)
	note("MiB", *live.RSSMiB)
}

// fillWithGamesByDays gives the hall games of 20 moves, 40 to a member, whose deadlines are spread over two
// days. So about once a second a warning or a loss falls due. The member Busy has as many games as one may.
func fillWithGamesByDays(b *testing.B, dir string) {
	ctx := b.Context()
	s, err := store.Open(ctx, store.Config{Dir: dir})
	testenv.Check(b, err)
	defer s.Close()
	now := time.Now()
	s.Config.Now = func() time.Time { return now } // so that filling is no outage
	busy, err := users.ByNick(ctx, s, "Busy")
	testenv.Check(b, err)
	members := make([]int64, *gamesByDays/20)
	for i := range members {
		members[i] = storetest.Member(b, s, storetest.Nick(i)).ID
	}
	var sample played.Game
	storetest.SetLog(&sample, friendlyGomoku.Spec, "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 a1 a3")
	begin := func(ctx context.Context, tx *store.Tx, i int) error {
		g := correspondence.New{
			Code: fmt.Sprint("g", storetest.Code(i)), Room: "main", Spec: sample.Spec, Class: games.ClassOf(games.All[0].Info), Days: 2, Rated: true,
			Players: [2]int64{members[i%len(members)], members[(i+1+i/len(members))%len(members)]},
		}
		if i%(*gamesByDays/correspondence.MaxGames) == *gamesByDays/correspondence.MaxGames-1 {
			g.Players[1] = busy.ID
		}
		row := correspondence.Summary{ID: int64(i + 1), Game: played.Game{Code: g.Code, Room: g.Room}}
		row.Days = g.Days
		progress := correspondence.Progress{
			Step: 20, Actions: sample.Actions, MoveCount: 20, Turn: g.Players[0],
			TurnBegan: now.Add(row.Allowance() / time.Duration(*gamesByDays) * time.Duration(i-*gamesByDays)),
		}
		if err := correspondence.Begin(ctx, tx, g); err != nil {
			return err
		}
		if err := correspondence.Save(ctx, tx, row, progress); err != nil {
			return err
		}
		_, err := correspondence.Attend(ctx, tx, row.ID, correspondence.AbsentPlayer)
		return err
	}
	for first := 0; first < *gamesByDays; first += 1000 {
		testenv.Check(b, s.Write(ctx, func(tx *store.Tx) (err error) {
			for i := first; i < min(first+1000, *gamesByDays) && err == nil; i++ {
				err = begin(ctx, tx, i)
			}
			return err
		}))
	}
}
