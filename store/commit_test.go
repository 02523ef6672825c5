package store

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
)

func TestAGameSurvivesItsRefereeAndIsRatedOnce(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ann, bob := newMember(t, s, "Ann"), newMember(t, s, "Bob")
		g := wonGame(ann, bob, time.Now())
		g.Actions = []game.Line{
			{Step: 1, Text: "h8", At: g.Started, Clocks: [2]time.Duration{time.Minute, time.Second}, Spent: time.Second, Credit: time.Millisecond},
			{Step: 2, Player: -1, Text: "note \"ž\"\n?", At: g.Ended},
		}
		running := g
		running.Ended, running.End, running.Result, running.Moves = time.Time{}, "", "", nil
		running.Private = true
		tables := []TableRecord{{Number: 1, Step: 2, State: `{"a":"ž"}`}, {Number: 2, Step: 9}}

		first, earlier := takeRoom(t, s, "hall"), wonGame(ann, bob, time.Now())
		earlier.Rated = false
		commitBatch(t, first, Batch{Started: []Game{earlier}, Actions: []LoggedAction{{earlier.Code, g.Actions[0]}}})
		commitBatch(t, first, Batch{Started: []Game{running}, Actions: []LoggedAction{{g.Code, g.Actions[0]}}, Finished: []Game{earlier}})
		commitBatch(t, first, Batch{Actions: []LoggedAction{{g.Code, g.Actions[1]}}, Tables: tables})
		check(t, first.Release(t.Context()))
		check(t, s.Maintain(t.Context(), time.Now()))
		if n := countRows(t, s, "action_log"); n != 2 {
			t.Errorf("%d log rows are left, want the running game's 2", n)
		}

		second := takeRoom(t, s, "hall")
		recovery, err := second.Recover(t.Context())
		if want := (Recovery{Tables: tables, Running: []Game{running}}); err != nil || !reflect.DeepEqual(recovery, want) {
			t.Fatalf("recovered %+v, %v\nwant %+v", recovery, err, want)
		}
		if read, err := s.Game(t.Context(), g.Code); err != nil || !reflect.DeepEqual(read, running) {
			t.Errorf("running: %+v, %v", read, err)
		}
		if shown, err := s.RunningGames(t.Context(), 5); err != nil || len(shown) != 0 {
			t.Errorf("a private game is listed: %+v, %v", shown, err)
		}

		g.Changes = commitBatch(t, second, Batch{Finished: []Game{g}})
		if again := commitBatch(t, second, Batch{Finished: []Game{g}}); len(g.Changes) != 6 || len(again) != 0 {
			t.Errorf("changes %v, then %v", g.Changes, again)
		}
		if read, err := s.Game(t.Context(), g.Code); err != nil || !reflect.DeepEqual(read, g) {
			t.Errorf("finished: %+v, %v\nwant %+v", read, err, g)
		}
		wantRatings(t, s, ann, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})
		wantRatings(t, s, bob, map[string]int{"overall": 1184, "monthly": 1184, "gomoku": 1184})
		check(t, s.Maintain(t.Context(), time.Now()))
		if n := countRows(t, s, "action_log") + countRows(t, s, "running_games"); n != 0 {
			t.Errorf("%d rows of running games are left", n)
		}
	})
}

func TestABatchIsAppliedOnceWhicheverTryGetsThrough(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ann, bob := newMember(t, s, "Ann"), newMember(t, s, "Bob")
		lease, game := takeRoom(t, s, "hall"), wonGame(ann, bob, time.Now())
		lost, tries := errors.New("connection lost"), 0
		batch := &Batch{Actions: []LoggedAction{{Game: game.Code}}, Finished: []Game{game}, Extra: []Write{
			{apply: func(ctx context.Context, tx *tx) error { return tx.audit(ctx, Deed{Action: "once"}) }},
			{apply: func(_ context.Context, tx *tx) error {
				// The first try fails before its commit, and the second just after.
				if tries++; tries == 2 {
					check(t, tx.Commit())
				}
				return lost
			}},
		}}
		for range 2 {
			if _, err := lease.Commit(t.Context(), batch); !errors.Is(err, lost) {
				t.Fatal(err)
			}
		}
		changes := commitBatch(t, lease, *batch)
		if !slices.Contains(changes, RatingChange{game.Code, ann.ID, "overall", 1200, 1216}) || tries != 2 {
			t.Errorf("after %d tries: %v", tries, changes)
		}
		commitBatch(t, lease, Batch{Actions: []LoggedAction{{Game: "next"}}})
		if log, deeds := countRows(t, s, "action_log"), countRows(t, s, "audit_log"); log != 2 || deeds != 1 {
			t.Errorf("%d log rows and %d deeds", log, deeds)
		}
		wantRatings(t, s, ann, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})
	})
}

func TestOnePlayerFinishesGamesInSeveralRoomsAtOnce(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ann := newMember(t, s, "Ann")
		var rooms errgroup.Group
		for i := range 4 {
			lease, other := takeRoom(t, s, fmt.Sprint("room", i)), newMember(t, s, fmt.Sprint("Other", i))
			rooms.Go(func() (err error) {
				for range 3 {
					_, failed := lease.Commit(t.Context(), &Batch{
						Finished: []Game{wonGame(ann, other, time.Now()), wonGame(other, ann, time.Now())},
						Presence: map[int64]bool{ann.ID: true, other.ID: true},
					})
					err = errors.Join(err, failed)
				}
				return err
			})
		}
		check(t, rooms.Wait())
		ledgertest.Check(t, s.db)
		chain, err := queryAll(t.Context(), s.db, func(c *RatingChange) []any { return []any{&c.Before, &c.After} },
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
	eachDatabase(t, func(t *testing.T, s *Store) {
		lease, ann, bob := takeRoom(t, s, "hall"), newMember(t, s, "Ann"), newMember(t, s, "Bob")
		batch := Batch{Actions: []LoggedAction{{Game: "g"}}, Tables: []TableRecord{{Number: 1, State: awkward}}}
		for i := range games {
			game := wonGame(ann, bob, time.Now())
			game.Code = fmt.Sprint("game", i)
			batch.Finished = append(batch.Finished, game)
		}

		// The tables are written last, just before the commit.
		check(t, s.exec(t.Context(), `ALTER TABLE room_tables RENAME COLUMN state TO mislaid`))
		_, err := lease.Commit(t.Context(), &batch)
		check(t, s.exec(t.Context(), `ALTER TABLE room_tables RENAME COLUMN mislaid TO state`))
		if err == nil || !strings.Contains(err.Error(), "state") {
			t.Fatalf("committing without the column: %v", err)
		}
		if n := countRows(t, s, "games") + countRows(t, s, "action_log") + countRows(t, s, "ratings"); n != 0 {
			t.Fatalf("the failed batch left %d rows", n)
		}

		commitBatch(t, lease, batch)
		recovery, err := lease.Recover(t.Context())
		check(t, err)
		if n := countRows(t, s, "game_records"); n != games || recovery.Tables[0].State != awkward {
			t.Errorf("%d games and the table %q were stored", n, recovery.Tables[0].State)
		}
	})
}
