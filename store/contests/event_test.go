package contests_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

func newEvent(t *testing.T, s *store.Store, organiser users.Account, format contests.Format, starts time.Time) int64 {
	t.Helper()
	id, err := contests.Create(t.Context(), s, contests.Event{
		Plan:      contests.Plan{Name: "Pohár", Format: format, Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true, Rounds: 1},
		Organiser: organiser.ID, Arbiter: organiser.ID, Starts: starts, Zone: "Europe/Prague",
	})
	testenv.Check(t, err)
	return id
}

func TestTournamentPassesFromWebToRefereeAndBack(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, starts := t.Context(), dbtest.InPrague("2031-05-17 10:00:00")
		dbtest.SetClock(s, starts.Add(-time.Hour))
		ann, bob := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob")
		id := newEvent(t, s, ann, contests.Swiss, starts)
		signUp := func(a users.Account) error {
			return contests.ChangeTournament(ctx, s, id, func(e *contests.Tournament) error {
				e.Entries = append(e.Entries, contests.Entry{Account: a.ID, State: contests.EntryEntered})
				return nil
			})
		}
		wantLive := func(room string, want ...int64) {
			t.Helper()
			if live, err := contests.OpenTournaments(ctx, s, room); err != nil || !slices.Equal(live, want) {
				t.Fatalf("live in %s: %v, %v; want %v", room, live, err, want)
			}
		}
		testenv.Check(t, signUp(ann))
		wantLive("hall")
		dbtest.SetClock(s, starts.Add(-contests.EntryOpens))
		wantLive("hall", id)
		wantLive("annex")
		if err := signUp(bob); !errors.Is(err, contests.ErrLive) {
			t.Fatalf("the web changed a live tournament: %v", err)
		}

		held, err := contests.FindTournament(ctx, s, id)
		testenv.Check(t, err)
		game := halltest.WonGame(ann, bob, starts)
		game.Black, game.Result = 1, "white"
		held.Entries = append(held.Entries, contests.Entry{Account: bob.ID, Nick: "bob", State: contests.EntryEntered, Place: 2})
		held.Entries[0].Place, held.Entries[0].Points = 1, 1.5
		held.Pairings = append(held.Pairings, contests.Pairing{Round: 1, Board: 1, Players: game.Players, Game: game.Code, Outcome: "1-0"})
		held.Status, held.Ended = contests.Finished, starts
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{game}, Extra: []store.Write{held.Changes()}})
		if held.Changed() {
			t.Error("changes are left after Changes")
		}
		testenv.Check(t, contests.ChangeTournament(ctx, s, id, func(e *contests.Tournament) error {
			if !slices.Equal(e.Entries, held.Entries) || !slices.Equal(e.Pairings, held.Pairings) {
				t.Errorf("read back %+v and %+v", e.Entries, e.Pairings)
			}
			e.Verdicts = []contests.Verdict{{Game: game.Code, Points: [2]float64{0, 1}, By: ann.ID}}
			e.Acts = []contests.Act{{Actor: ann.ID, Action: "rule", Account: bob.ID}}
			return nil
		}))
		halltest.WantRatings(t, s, bob, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})

		log, err := contests.Log(ctx, s, id, store.Span{Limit: 10})
		testenv.Check(t, err)
		parts, err := contests.Participations(ctx, s, ann.ID, store.Span{Limit: 10})
		testenv.Check(t, err)
		if len(log) != 1 || log[0].Nick != "bob" || len(parts) != 1 || parts[0].Points != 1.5 || parts[0].Turnout != 2 {
			t.Errorf("log %+v, events %+v", log, parts)
		}
		if dbtest.CountRows(t, s, `stats_events WHERE organiser = 'ann' AND players = 2 AND games = 1 AND starts_utc = '2031-05-17 08:00:00'`) != 1 {
			t.Error("stats_events does not show the event")
		}
	})
}

func TestWeeklyScheduleKeepsItsHourAcrossSummerTime(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		want := func(want string) {
			t.Helper()
			testenv.Check(t, contests.PlanOfficial(ctx, s))
			events, err := contests.List(ctx, s, contests.Query{Span: store.Span{Limit: 10}})
			testenv.Check(t, err)
			var got strings.Builder
			for _, e := range events {
				fmt.Fprintf(&got, "%s %s; ", e.Game, e.Starts.In(dbtest.Prague).Format("Mon 2 15:04"))
			}
			if got.String() != want {
				t.Fatalf("got %q, want %q", got.String(), want)
			}
		}
		dbtest.SetClock(s, dbtest.InPrague("2031-03-26 12:00:00")) // the clocks change on the 30th
		want("renju Thu 27 20:00; pente Sun 30 18:00; gomoku Tue 1 20:00; ")
		slots, err := contests.Slots(ctx, s)
		testenv.Check(t, err)
		slots[0].Weekday, slots[0].Minute = time.Friday, 9*60+30
		testenv.Check(t, contests.SaveSlot(ctx, s, 0, slots[0]))
		testenv.Check(t, contests.DeleteSlot(ctx, s, 0, slots[2]))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; ")

		dbtest.SetClock(s, dbtest.InPrague("2031-03-27 19:55:00"))
		_, err = contests.OpenTournaments(ctx, s, "hall")
		testenv.Check(t, err)
		testenv.Check(t, contests.SaveSlot(ctx, s, 0, slots[1]))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; ")
		dbtest.SetClock(s, dbtest.InPrague("2031-03-27 20:00:00"))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; renju Thu 3 20:00; ")

		// A line that is moved once its tournament has opened, or begun, moves next week's.
		dbtest.SetClock(s, dbtest.InPrague("2031-03-28 09:25:00"))
		_, err = contests.OpenTournaments(ctx, s, "hall")
		testenv.Check(t, err)
		slots[0].Minute, slots[1].Weekday = 10*60, time.Saturday
		testenv.Check(t, errors.Join(contests.SaveSlot(ctx, s, 0, slots[0]), contests.SaveSlot(ctx, s, 0, slots[1])))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; renju Sat 5 20:00; ")
		dbtest.SetClock(s, dbtest.InPrague("2031-03-28 09:30:00"))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; gomoku Fri 4 10:00; renju Sat 5 20:00; ")
	})
}

func TestLeagueEndsWithItsLastFixture(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ann, bob := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob")
		id := newEvent(t, s, ann, contests.TeamLeague, time.Now())
		first, second := contests.FixtureKey{League: id, Match: 1, Board: 1, Game: 1}, contests.FixtureKey{League: id, Match: 1, Board: 1, Game: 2}
		testenv.Check(t, contests.ChangeLeague(ctx, s, id, func(l *contests.League) error {
			l.Status = contests.Running
			l.Teams = []contests.Team{{Number: 1, Name: "Brno", Captain: ann.ID}, {Number: 2, Name: "Plzeň", Captain: bob.ID}}
			l.Players = []contests.TeamPlayer{{Account: ann.ID, Team: 1}, {Account: bob.ID, Team: 2}}
			l.Matches = []contests.Match{{Number: 1, Round: 1, Teams: [2]int{1, 2}, Due: time.Now()}}
			l.Fixtures = []contests.Fixture{{FixtureKey: first}, {FixtureKey: second, Outcome: "-/+"}}
			return nil
		}))
		if running, err := contests.RunningLeaguesOf(ctx, s, bob.ID); err != nil || !slices.Equal(running, []int64{id}) {
			t.Fatalf("bob's leagues: %v, %v", running, err)
		}
		testenv.Check(t, contests.SayToTeam(ctx, s, id, 1, ann.ID, "only for Brno"))
		for team, want := range map[int]int{1: 1, 2: 0} {
			if lines, err := contests.TeamChat(ctx, s, id, team, bob.ID, 10); err != nil || len(lines) != want {
				t.Errorf("team %d reads %v, %v", team, lines, err)
			}
		}
		testenv.Check(t, social.SetBlock(ctx, s, bob.ID, ann.ID, true))
		for reader, want := range map[int64]int{ann.ID: 1, bob.ID: 0} {
			if lines, err := contests.TeamChat(ctx, s, id, 1, reader, 10); err != nil || len(lines) != want {
				t.Errorf("after a block, account %d reads %v, %v", reader, lines, err)
			}
		}
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Extra: []store.Write{contests.FixtureBegun(first, [2]int64{ann.ID, bob.ID}, "abc"), contests.FixturePlayed(first, "1/2")}})
		l, err := contests.FindLeague(ctx, s, id, 1)
		testenv.Check(t, err)
		want := contests.Fixture{FixtureKey: first, Players: [2]int64{ann.ID, bob.ID}, Nicks: [2]string{"ann", "bob"}, Code: "abc", Outcome: "1/2"}
		if l.Status != contests.Finished || l.Fixtures[0] != want || l.Turnout != 2 {
			t.Errorf("got %+v", l)
		}

		testenv.Check(t, contests.SayToTeam(ctx, s, id, 2, bob.ID, "goodbye"))
		testenv.Check(t, privacy.DeleteAccount(ctx, s, bob.ID))
		for _, want := range []int{1, 0} {
			testenv.Check(t, contests.PurgeTeamChat(ctx, s, s.Now()))
			if left := dbtest.CountRows(t, s, "league_chat"); left != want {
				t.Errorf("%d lines of chat are left, want %d", left, want)
			}
			dbtest.SetClock(s, time.Now().Add(contests.KeepTeamChat+time.Hour))
		}
	})
}

func TestAnOrganiserHasOnlySoManyEventsInHand(t *testing.T) {
	s := dbtest.Open(t, store.Config{Dir: t.TempDir()})
	ann := halltest.NewMember(t, s, "ann")
	for range contests.MaxEventsInHand {
		newEvent(t, s, ann, contests.Swiss, time.Now())
	}
	if _, err := contests.Create(t.Context(), s, contests.Event{Organiser: ann.ID}); !errors.Is(err, contests.ErrTooMany) {
		t.Fatalf("got %v", err)
	}
}

func TestEntrantsAreToldOnceOfACalledOffEvent(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ann, bob, cyd := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob"), halltest.NewMember(t, s, "cyd")
		id := newEvent(t, s, ann, contests.Swiss, time.Now().Add(time.Hour))
		testenv.Check(t, contests.ChangeTournament(ctx, s, id, func(e *contests.Tournament) error {
			e.Entries = []contests.Entry{{Account: bob.ID, State: contests.EntryApplied}, {Account: cyd.ID, State: contests.EntryWithdrawn}}
			e.Status, e.Ended = contests.Cancelled, time.Now()
			return nil
		}))
		for range 2 {
			testenv.Check(t, contests.TellCalledOff(ctx, s, func(e contests.Event, _ string) (string, string) { return e.Name, "off" }))
		}
		letters, err := social.Inbox(ctx, s, bob.ID, store.Span{Limit: 10})
		if err != nil || len(letters) != 1 || letters[0].From != "Herna" || letters[0].Subject != "Pohár" || dbtest.CountRows(t, s, "letters") != 1 {
			t.Errorf("got %+v, %v", letters, err)
		}
		for _, q := range []contests.Query{{Finished: true}, {CalledOff: true}} {
			q.Limit = 10
			if listed, err := contests.List(ctx, s, q); err != nil || len(listed) != 1 {
				t.Errorf("%+v lists %+v, %v", q, listed, err)
			}
		}
	})
}
