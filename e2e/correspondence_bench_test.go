package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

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
	flags   []string
	site    *hallclient.Site
	figures map[string][]float64
}

// BenchmarkCorrespondence measures an empty hall beside one full of correspondence games, and reports medians.
func BenchmarkCorrespondence(b *testing.B) {
	empty, full := newStoppedHall(b), newStoppedHall(b)
	full.withStore(b, func(s *store.Store) error { return fillWithGamesByDays(b.Context(), s) })
	for b.Loop() {
		for range 5 {
			empty.startAndList(b, 0)
			full.startAndList(b, correspondence.MaxGames)
		}
		// A room's time stands still between runs, which would each meet the same few deadlines.
		full.withStore(b, func(s *store.Store) error {
			return s.Exec(b.Context(), `UPDATE correspondence_rooms SET downtime = downtime - 60000`)
		})
		var both errgroup.Group // at once, so that whatever else the machine does falls on both
		both.Go(func() error { return empty.playLive(b.Context()) })
		both.Go(func() error { return full.playLive(b.Context()) })
		testenv.Check(b, both.Wait())
	}
	var lost float64
	full.withStore(b, func(s *store.Store) error {
		return s.Reader.QueryRowContext(b.Context(), `SELECT COUNT(*) FROM games WHERE days > 0 AND ending = 'time'`).Scan(&lost)
	})
	if lost == 0 {
		b.Error("no game was lost on time, so the full hall did not do its work")
	}
	b.ReportMetric(lost, "lost-on-time")
	b.ReportMetric(0, "ns/op")
	for name, h := range map[string]*stoppedHall{"empty": empty, "full": full} {
		for unit, values := range h.figures {
			slices.Sort(values)
			b.ReportMetric(values[len(values)/2], name+"-"+unit)
		}
	}
}

// newStoppedHall turns the daily backup off, which every short run would otherwise begin with.
func newStoppedHall(b *testing.B) *stoppedHall {
	h := &stoppedHall{dir: b.TempDir(), figures: map[string][]float64{}}
	h.flags = []string{"--data=" + h.dir, "--keep-backups=0"}
	h.Herna = testenv.NewHerna(b, scratch.HernaOptions{Flags: h.flags})
	h.site = hallclient.NewSite(h.URL)
	testenv.Check(b, h.site.SignUp(b.Context(), "Busy", "correct horse"))
	testenv.Check(b, h.Stop())
	return h
}

func (h *stoppedHall) note(unit string, value float64) {
	h.figures[unit] = append(h.figures[unit], value)
}

func (h *stoppedHall) withStore(b *testing.B, use func(*store.Store) error) {
	s, err := store.Open(b.Context(), store.Config{Dir: h.dir})
	testenv.Check(b, err)
	testenv.Check(b, errors.Join(use(s), s.Close()))
}

func (h *stoppedHall) startAndList(b *testing.B, listed int) {
	began := time.Now()
	testenv.Check(b, h.Launch())
	for h.Ready(b.Context()) != nil { // more often than Start asks
		if time.Sleep(2 * time.Millisecond); !h.Running() {
			b.Fatal(h.Tail())
		}
	}
	h.note("start-ms", time.Since(began).Seconds()*1000)
	for range 10 {
		var list struct{ Games []struct{} }
		began = time.Now()
		testenv.Check(b, h.site.Call(b.Context(), "/api/v1/correspondence", nil, &list))
		if h.note("list-ms", time.Since(began).Seconds()*1000); len(list.Games) != listed {
			b.Fatalf("%d games are listed, want %d", len(list.Games), listed)
		}
	}
	testenv.Check(b, h.Stop())
}

func (h *stoppedHall) playLive(ctx context.Context) error {
	silent := func(string, int) *progressbar.ProgressBar { return progressbar.DefaultSilent(-1) }
	live, err := bench.Run(ctx,
		bench.Setup{Binary: h.Argv[0], XMPP: bench.Builtin, Database: bench.SQLite, Transport: hallclient.WebSocket, Flags: h.flags},
		bench.Plan{Games: 50, MoveEvery: time.Second / 2, WarmUp: time.Second, Duration: 15 * time.Second, Progress: silent})
	if err != nil {
		return err
	} else if live.Lost > 0 || live.Errors > 0 {
		return fmt.Errorf("%d moves lost, %d errors: %s", live.Lost, live.Errors, live.FirstError)
	}
	h.note("move-p50-ms", live.P50)
	h.note("move-p99-ms", live.P99)
	h.note("MiB", *live.RSSMiB)
	return nil
}

// fillWithGamesByDays gives the hall games of 20 moves, 40 to a member, whose deadlines are spread over two
// days. So about once a second a warning or a loss falls due. The member Busy has as many games as one may.
// One game is begun as any is, and the rest are copies, which takes seconds and not minutes.
func fillWithGamesByDays(ctx context.Context, s *store.Store) error {
	count := *gamesByDays
	var room string
	var busy int64
	if err := s.Reader.QueryRowContext(ctx, `SELECT room, (SELECT id FROM accounts WHERE nick = 'Busy') FROM leases`).Scan(&room, &busy); err != nil {
		return err
	}
	var sample played.Game
	storetest.SetLog(&sample, friendlyGomoku.Spec, "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 a1 a3")
	const upTo = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) `
	return s.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(
			correspondence.Begin(ctx, tx, correspondence.New{Code: "sample", Room: room, Spec: sample.Spec, Class: sample.Class, Days: 2, Rated: true}),
			tx.Exec(ctx, upTo+`INSERT INTO accounts (id, kind, nick, nick_key, created_at) SELECT 999 + i, 'member', 'm' || i, 'm' || i, 1 FROM n`, count/20),
			tx.Exec(ctx, upTo+`INSERT INTO correspondence_games (code, opener_id, turn_id, other_id, due, wake, told, actions, step, move_count,
					room, variant, opening, options, days, rated, family, ladder, private, no_takebacks, show_fouls, event_id, official, tag, started_at,
					state, opener_notes, other_notes)
				SELECT LOWER(HEX(RANDOMBLOB(6))), 1000 + i % ?2, 1000 + i % ?2, IIF(i % ?3 = 0, ?4, 1000 + (i + 1 + i / ?2) % ?2),
					due - ?5 * (?1 - i), due - ?5 * (?1 - i) - IIF(i > ?1 / 4, ?5 * ?1 / 4, 0), IIF(i > ?1 / 4, 1, 2), ?6, 21, 20,
					room, variant, opening, options, days, rated, family, ladder, private, no_takebacks, show_fouls, event_id, official, tag, started_at,
					state, opener_notes, other_notes
				FROM correspondence_games, n`,
				count, count/20, count/correspondence.MaxGames, busy, (48*time.Hour).Milliseconds()/int64(count), played.EncodeActions(sample.Actions...)),
			tx.Exec(ctx, `DELETE FROM correspondence_games WHERE code = 'sample'`),
		)
	})
}
