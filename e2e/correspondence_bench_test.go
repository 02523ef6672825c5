package e2e

import (
	"errors"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/herna-hall/herna/internal/cli/bench"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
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
	var lost float64
	s := storetest.Open(b, store.Config{Dir: halls["full"].dir})
	testenv.Check(b, s.Reader.QueryRowContext(b.Context(), `SELECT COUNT(*) FROM games WHERE days > 0 AND ending = 'time'`).Scan(&lost))
	b.ReportMetric(lost, "lost-on-time")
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
		bench.Plan{Games: 50, MoveEvery: time.Second / 4, WarmUp: time.Second, Duration: 10 * time.Second, Progress: func(string, int) *progressbar.ProgressBar {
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
// One game is begun as any is, and the rest are copies, which takes seconds and not minutes.
func fillWithGamesByDays(b *testing.B, dir string) {
	ctx, count := b.Context(), *gamesByDays
	s, err := store.Open(ctx, store.Config{Dir: dir})
	testenv.Check(b, err)
	defer s.Close()
	var room string
	var busy int64
	testenv.Check(b, s.Reader.QueryRowContext(ctx, `SELECT room, (SELECT id FROM accounts WHERE nick = 'Busy') FROM leases`).Scan(&room, &busy))
	var sample played.Game
	storetest.SetLog(&sample, friendlyGomoku.Spec, "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 a1 a3")
	const upTo = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) `
	testenv.Check(b, s.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(
			correspondence.Begin(ctx, tx, correspondence.New{Code: "sample", Room: room, Spec: sample.Spec, Class: sample.Class, Days: 2, Rated: true}),
			tx.Exec(ctx, upTo+`INSERT INTO accounts (id, kind, nick, nick_key, created_at) SELECT 999 + i, 'member', 'm' || i, 'm' || i, 1 FROM n`, count/20),
			tx.Exec(ctx, upTo+`INSERT INTO correspondence_games (code, opener_id, turn_id, other_id, due, wake, told, actions, step, move_count,
					room, variant, opening, options, days, rated, family, ladder, private, no_takebacks, show_fouls, event_id, official, tag, started_at,
					state, opener_notes, other_notes)
				SELECT LOWER(HEX(RANDOMBLOB(6))), 1000 + i % ?2, 1000 + i % ?2, IIF(i % ?3 = 0, ?4, 1000 + (i + 1 + i / ?2) % ?2),
					due - ?5 * (?1 - i), due - ?5 * (?1 - i) - IIF(i > ?1 / 4, ?5 * ?1 / 4, 0), IIF(i > ?1 / 4, 1, 2), ?6, 20, 20,
					room, variant, opening, options, days, rated, family, ladder, private, no_takebacks, show_fouls, event_id, official, tag, started_at,
					state, opener_notes, other_notes
				FROM correspondence_games, n`,
				count, count/20, count/correspondence.MaxGames, busy, (48*time.Hour).Milliseconds()/int64(count), played.EncodeActions(sample.Actions...)),
			tx.Exec(ctx, `DELETE FROM correspondence_games WHERE code = 'sample'`),
		)
	}))
}
