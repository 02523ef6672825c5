package leases_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/upkeep"
)

func TestAGameSurvivesItsRefereeAndIsRatedOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		g := halltest.WonGame(ann, bob, time.Now())
		g.Actions = []game.Line{
			{Step: 1, Text: "h8", At: g.Started, Clocks: [2]time.Duration{time.Minute, time.Second}, Spent: time.Second, Credit: time.Millisecond},
			{Step: 2, Player: -1, Text: "note \"ž\"\n?", At: g.Ended},
		}
		running := g
		running.Ended, running.End, running.Result, running.Moves = time.Time{}, "", "", nil
		running.Private = true
		tables := []leases.TableRecord{{Number: 1, Step: 2, State: `{"a":"ž"}`}, {Number: 2, Step: 9}}

		first, earlier := halltest.TakeRoom(t, s, "hall"), halltest.WonGame(ann, bob, time.Now())
		earlier.Rated = false
		halltest.Commit(t, first, leases.Batch{Started: []played.Game{earlier}, Actions: []leases.LoggedAction{{Game: earlier.Code, Line: g.Actions[0]}}})
		halltest.Commit(t, first, leases.Batch{Started: []played.Game{running}, Actions: []leases.LoggedAction{{Game: g.Code, Line: g.Actions[0]}}, Finished: []played.Game{earlier}})
		halltest.Commit(t, first, leases.Batch{Actions: []leases.LoggedAction{{Game: g.Code, Line: g.Actions[1]}}, Tables: tables})
		testenv.Check(t, first.Release(t.Context()))
		testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))
		if n := dbtest.CountRows(t, s, "action_log"); n != 2 {
			t.Errorf("%d log rows are left, want the running game's 2", n)
		}

		second := halltest.TakeRoom(t, s, "hall")
		recovery, err := second.Recover(t.Context())
		if want := (leases.Recovery{Tables: tables, Running: []played.Game{running}}); err != nil || !reflect.DeepEqual(recovery, want) {
			t.Fatalf("recovered %+v, %v\nwant %+v", recovery, err, want)
		}
		if read, err := played.Find(t.Context(), s, g.Code); err != nil || !reflect.DeepEqual(read, running) {
			t.Errorf("running: %+v, %v", read, err)
		}
		if shown, err := played.Running(t.Context(), s, 5); err != nil || len(shown) != 0 {
			t.Errorf("a private game is listed: %+v, %v", shown, err)
		}

		g.Changes = halltest.Commit(t, second, leases.Batch{Finished: []played.Game{g}})
		if again := halltest.Commit(t, second, leases.Batch{Finished: []played.Game{g}}); len(g.Changes) != 6 || len(again) != 0 {
			t.Errorf("changes %v, then %v", g.Changes, again)
		}
		if read, err := played.Find(t.Context(), s, g.Code); err != nil || !reflect.DeepEqual(read, g) {
			t.Errorf("finished: %+v, %v\nwant %+v", read, err, g)
		}
		halltest.WantRatings(t, s, ann, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})
		halltest.WantRatings(t, s, bob, map[string]int{"overall": 1184, "monthly": 1184, "gomoku": 1184})
		testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))
		if n := dbtest.CountRows(t, s, "action_log") + dbtest.CountRows(t, s, "running_games"); n != 0 {
			t.Errorf("%d rows of running games are left", n)
		}
	})
}

func TestABatchIsAppliedOnceWhicheverTryGetsThrough(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		lease, game := halltest.TakeRoom(t, s, "hall"), halltest.WonGame(ann, bob, time.Now())
		lost, tries := errors.New("connection lost"), 0
		batch := &leases.Batch{Actions: []leases.LoggedAction{{Game: game.Code}}, Finished: []played.Game{game}, Extra: []store.Write{
			func(ctx context.Context, tx *store.Tx) error {
				return audit.Record(ctx, tx, audit.Deed{Action: "once"})
			},
			func(_ context.Context, tx *store.Tx) error {
				// The first try fails before its commit, and the second just after.
				if tries++; tries == 2 {
					testenv.Check(t, tx.Commit())
				}
				return lost
			},
		}}
		for range 2 {
			if _, err := lease.Commit(t.Context(), batch); !errors.Is(err, lost) {
				t.Fatal(err)
			}
		}
		changes := halltest.Commit(t, lease, *batch)
		if !slices.Contains(changes, played.RatingChange{Game: game.Code, Account: ann.ID, Ladder: "overall", Before: 1200, After: 1216}) || tries != 2 {
			t.Errorf("after %d tries: %v", tries, changes)
		}
		halltest.Commit(t, lease, leases.Batch{Actions: []leases.LoggedAction{{Game: "next"}}})
		if log, deeds := dbtest.CountRows(t, s, "action_log"), dbtest.CountRows(t, s, "audit_log"); log != 2 || deeds != 1 {
			t.Errorf("%d log rows and %d deeds", log, deeds)
		}
		halltest.WantRatings(t, s, ann, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})
	})
}

func TestOnePlayerFinishesGamesInSeveralRoomsAtOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann := halltest.NewMember(t, s, "Ann")
		var rooms errgroup.Group
		for i := range 4 {
			lease, other := halltest.TakeRoom(t, s, fmt.Sprint("room", i)), halltest.NewMember(t, s, fmt.Sprint("Other", i))
			rooms.Go(func() (err error) {
				for range 3 {
					_, failed := lease.Commit(t.Context(), &leases.Batch{
						Finished: []played.Game{halltest.WonGame(ann, other, time.Now()), halltest.WonGame(other, ann, time.Now())},
						Presence: map[int64]bool{ann.ID: true, other.ID: true},
					})
					err = errors.Join(err, failed)
				}
				return err
			})
		}
		testenv.Check(t, rooms.Wait())
		ledgertest.Check(t, s.Reader)
		chain, err := query.All(t.Context(), s.Reader, func(c *played.RatingChange) []any { return []any{&c.Before, &c.After} },
			`SELECT rating_before, rating_after FROM rating_changes WHERE account_id = ? AND ladder = 'overall' ORDER BY id`, ann.ID)
		if err != nil || len(chain) != 24 {
			t.Fatalf("%d changes, %v", len(chain), err)
		}
		for i := range chain[1:] {
			if chain[i].After != chain[i+1].Before {
				t.Errorf("change %d starts from a stale rating: %v", i+1, chain)
			}
		}
	})
}

func TestALargeBatchOfAwkwardTextIsStoredWholeOrNotAtAll(t *testing.T) {
	const games, awkward = 300, `'; COMMIT; -- \' ? "ž"`
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		lease, ann, bob := halltest.TakeRoom(t, s, "hall"), halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		batch := leases.Batch{Actions: []leases.LoggedAction{{Game: "g"}}, Tables: []leases.TableRecord{{Number: 1, State: awkward}}}
		for i := range games {
			game := halltest.WonGame(ann, bob, time.Now())
			game.Code = fmt.Sprint("game", i)
			batch.Finished = append(batch.Finished, game)
		}

		// The tables are written last, just before the commit.
		testenv.Check(t, s.Exec(t.Context(), `ALTER TABLE room_tables RENAME COLUMN state TO mislaid`))
		_, err := lease.Commit(t.Context(), &batch)
		testenv.Check(t, s.Exec(t.Context(), `ALTER TABLE room_tables RENAME COLUMN mislaid TO state`))
		if err == nil || !strings.Contains(err.Error(), "state") {
			t.Fatalf("committing without the column: %v", err)
		}
		if n := dbtest.CountRows(t, s, "games") + dbtest.CountRows(t, s, "action_log") + dbtest.CountRows(t, s, "ratings"); n != 0 {
			t.Fatalf("the failed batch left %d rows", n)
		}

		halltest.Commit(t, lease, batch)
		recovery, err := lease.Recover(t.Context())
		testenv.Check(t, err)
		if n := dbtest.CountRows(t, s, "game_records"); n != games || recovery.Tables[0].State != awkward {
			t.Errorf("%d games and the table %q were stored", n, recovery.Tables[0].State)
		}
	})
}
