package contests_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

func wantText(t *testing.T, what string, got any, err error, want string) {
	t.Helper()
	if err != nil || fmt.Sprint(got) != want {
		t.Errorf("%s: %v (%v), want %s", what, got, err, want)
	}
}

func wantRung(t *testing.T, s *store.Store, account int64, want string) {
	t.Helper()
	kinds, err := query.Values[string](t.Context(), s.Reader, `SELECT kind FROM bell_notices WHERE account_id = ? ORDER BY kind`, account)
	wantText(t, "the notices", strings.Join(kinds, " "), err, want)
}

func TestPrivateWeeklySeriesEndsWhenNobodyPlaysIt(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, starts := t.Context(), dbtest.InPrague("2031-03-22 10:00:00")
		dbtest.SetClock(s, starts.Add(-time.Hour))
		ann, bob, cyd := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob"), halltest.NewMember(t, s, "cyd")
		_, err := contests.Create(ctx, s, contests.Event{
			Plan:      contests.Plan{Name: "Club", Format: contests.Swiss, Rounds: 3, Unlisted: true, Invitational: true},
			Organiser: ann.ID, Starts: starts, Zone: "Europe/Prague", Weekly: true,
		}, bob.ID)
		testenv.Check(t, err)
		wantRung(t, s, bob.ID, "event.invited")
		var held []string
		for range 6 {
			coming, err := contests.List(ctx, s, contests.Query{Reader: bob.ID, Span: store.Span{Limit: 9}})
			testenv.Check(t, err)
			for _, e := range coming {
				shown, err := contests.MaySee(ctx, s, e, cyd.ID)
				wantText(t, "shown to a stranger", shown, err, "false")
				held = append(held, e.Starts.UTC().Format("01-02 15h"))
				testenv.Check(t, contests.ChangeTournament(ctx, s, e.ID, func(e *contests.Tournament) error {
					e.Status, e.Ended = contests.Cancelled, s.Now()
					return nil
				}))
			}
			testenv.Check(t, contests.PlanRepeats(ctx, s))
		}
		wantText(t, "the series", held, nil, "[03-22 09h 03-29 09h 04-05 08h 04-12 08h]")

		key, err := contests.NewCalendarKey(ctx, s, ann.ID)
		testenv.Check(t, err)
		owner, err := contests.OwnerOfCalendar(ctx, s, key)
		wantText(t, "the key's owner", owner.Nick, err, "ann")
		hers, err := contests.MemberCalendar(ctx, s, ann.ID)
		wantText(t, "the organiser's calendar", len(hers), err, "4")
		halls, err := contests.HallCalendar(ctx, s)
		wantText(t, "the hall's", len(halls), err, "0")
	})
}

func TestTimetabledRoundsAndAgreedBoardsRemind(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, due := t.Context(), dbtest.InPrague("2031-05-17 10:00:00")
		dbtest.SetClock(s, due.Add(-time.Hour))
		ann, bob := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob")
		testenv.Check(t, contests.ChangeTournament(ctx, s, newEvent(t, s, ann, contests.Swiss, due.AddDate(0, 0, -1)), func(e *contests.Tournament) error {
			e.Status, e.Round, e.NextRound, e.Timetable = contests.Running, 1, due, contests.NewTimetable([]time.Time{due})
			e.Entries = []contests.Entry{{Account: bob.ID, State: contests.EntryEntered}}
			return nil
		}))
		testenv.Check(t, contests.ChangeLeague(ctx, s, newEvent(t, s, ann, contests.TeamLeague, due.AddDate(0, 0, -1)), func(l *contests.League) error {
			l.Status, l.Teams, l.Players = contests.Running, []contests.Team{{Number: 1, Captain: ann.ID}, {Number: 2}}, []contests.TeamPlayer{{Account: bob.ID, Team: 2}}
			l.Matches = []contests.Match{{Number: 1, Teams: [2]int{1, 2}, Due: due.AddDate(0, 0, 7)}}
			l.Fixtures = []contests.Fixture{{FixtureKey: contests.FixtureKey{Match: 1, Board: 1, Game: 1}, Players: [2]int64{0, bob.ID}}}
			l.Appointments = []contests.Appointment{{Match: 1, Board: 1, Agreed: due}}
			return nil
		}))
		testenv.Check(t, contests.Remind(ctx, s))
		wantRung(t, s, ann.ID, "event.board-agreed")
		wantRung(t, s, bob.ID, "event.board-agreed")
		for _, want := range []string{"event.board-agreed event.round-soon", ""} {
			testenv.Check(t, s.Exec(ctx, `DELETE FROM bell_notices`))
			dbtest.SetClock(s, due.Add(-20*time.Minute))
			testenv.Check(t, contests.Remind(ctx, s))
			wantRung(t, s, bob.ID, want)
		}
	})
}

func TestGamesByDaysAreStoredWithTheirPairingsOrNotAtAll(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann, bob := t.Context(), halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob")
		id, err := contests.Create(ctx, s, contests.Event{
			Plan: contests.Plan{Format: contests.RoundRobin, Room: "main", TimeControl: game.TimeControl{Days: 2}}, Organiser: ann.ID, Starts: s.Now(),
		})
		testenv.Check(t, err)
		won := halltest.WonGame(ann, bob, s.Now())
		begin := func(ruled ...correspondence.Halt) error {
			return contests.ChangeTournament(ctx, s, id, func(e *contests.Tournament) error {
				e.Status, e.Pairings = contests.Running, []contests.Pairing{{Round: 1, Board: 1, Players: won.Players, Game: won.Code}}
				e.Begun, e.Ruled = []correspondence.New{{Code: won.Code, Room: "main", Days: 2, Players: won.Players, Event: id}}, ruled
				return nil
			})
		}
		halt := correspondence.Halt{Code: won.Code, End: "abort", Winner: -1}
		wantText(t, "two rulings refused", errors.Is(begin(halt, halt), contests.ErrDecided), nil, "true")
		games, err := correspondence.List(ctx, s, ann.ID)
		wantText(t, "games after a failed change", len(games), err, "0")
		testenv.Check(t, begin(halt))
		events, err := contests.EventsByDays(ctx, s, "main")
		wantText(t, "the room's events by days", len(events), err, "1")
		endings, err := contests.Endings(ctx, s, id)
		wantText(t, "endings so far", endings, err, "[]")
		halltest.Commit(t, halltest.TakeRoom(t, s, "main"), leases.Batch{Finished: []played.Game{won}})
		endings, err = contests.Endings(ctx, s, id)
		wantText(t, "endings", endings, err, fmt.Sprint([]contests.Ending{{Code: won.Code, End: won.End, Result: won.Result}}))
	})
}
