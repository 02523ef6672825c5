package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

func newEvent(t *testing.T, s *Store, organiser Account, format EventFormat, starts time.Time) int64 {
	t.Helper()
	id, err := s.CreateEvent(t.Context(), Event{
		EventPlan: EventPlan{Name: "Pohár", Format: format, Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true, Rounds: 1},
		Organiser: organiser.ID, Arbiter: organiser.ID, Starts: starts, Zone: "Europe/Prague",
	})
	check(t, err)
	return id
}

func TestTournamentPassesFromWebToRefereeAndBack(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, starts := t.Context(), inPrague("2031-05-17 10:00:00")
		setClock(s, starts.Add(-time.Hour))
		ann, bob := newMember(t, s, "ann"), newMember(t, s, "bob")
		id := newEvent(t, s, ann, Swiss, starts)
		signUp := func(a Account) error {
			return s.ChangeTournament(ctx, id, func(e *Tournament) error {
				e.Entries = append(e.Entries, Entry{Account: a.ID, State: EntryEntered})
				return nil
			})
		}
		wantLive := func(room string, want ...int64) {
			t.Helper()
			if live, err := s.OpenTournaments(ctx, room); err != nil || !slices.Equal(live, want) {
				t.Fatalf("live in %s: %v, %v; want %v", room, live, err, want)
			}
		}
		check(t, signUp(ann))
		wantLive("hall")
		setClock(s, starts.Add(-entryOpens))
		wantLive("hall", id)
		wantLive("annex")
		if err := signUp(bob); !errors.Is(err, ErrEventLive) {
			t.Fatalf("the web changed a live tournament: %v", err)
		}

		held, err := s.Tournament(ctx, id)
		check(t, err)
		game := wonGame(ann, bob, starts)
		game.Black, game.Result = 1, "white"
		held.Entries = append(held.Entries, Entry{Account: bob.ID, Nick: "bob", State: EntryEntered, Place: 2})
		held.Entries[0].Place, held.Entries[0].Points = 1, 1.5
		held.Pairings = append(held.Pairings, Pairing{1, 1, game.Players, game.Code, "1-0"})
		held.Status, held.Ended = EventFinished, starts
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: []Game{game}, Extra: []Write{held.Changes()}})
		if held.Changed() {
			t.Error("changes are left after Changes")
		}
		check(t, s.ChangeTournament(ctx, id, func(e *Tournament) error {
			if !slices.Equal(e.Entries, held.Entries) || !slices.Equal(e.Pairings, held.Pairings) {
				t.Errorf("read back %+v and %+v", e.Entries, e.Pairings)
			}
			e.Verdicts = []Verdict{{Game: game.Code, Points: [2]float64{0, 1}, By: ann.ID}}
			e.Acts = []EventAct{{Actor: ann.ID, Action: "rule", Account: bob.ID}}
			return nil
		}))
		wantRatings(t, s, bob, map[string]int{"overall": 1216, "monthly": 1216, "gomoku": 1216})

		log, err := s.EventLog(ctx, id, Span{Limit: 10})
		check(t, err)
		parts, err := s.EventsOf(ctx, ann.ID, Span{Limit: 10})
		check(t, err)
		if len(log) != 1 || log[0].Nick != "bob" || len(parts) != 1 || parts[0].Points != 1.5 || parts[0].Turnout != 2 {
			t.Errorf("log %+v, events %+v", log, parts)
		}
		if countRows(t, s, `stats_events WHERE organiser = 'ann' AND players = 2 AND games = 1 AND starts_utc = '2031-05-17 08:00:00'`) != 1 {
			t.Error("stats_events does not show the event")
		}
	})
}

func TestWeeklyScheduleKeepsItsHourAcrossSummerTime(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		want := func(want string) {
			t.Helper()
			check(t, s.PlanOfficialEvents(ctx))
			events, err := s.Events(ctx, EventsQuery{Span: Span{Limit: 10}})
			check(t, err)
			var got strings.Builder
			for _, e := range events {
				fmt.Fprintf(&got, "%s %s; ", e.Game, e.Starts.In(prague).Format("Mon 2 15:04"))
			}
			if got.String() != want {
				t.Fatalf("got %q, want %q", got.String(), want)
			}
		}
		setClock(s, inPrague("2031-03-26 12:00:00")) // the clocks change on the 30th
		want("renju Thu 27 20:00; pente Sun 30 18:00; gomoku Tue 1 20:00; ")
		slots, err := s.Slots(ctx)
		check(t, err)
		slots[0].Weekday, slots[0].Minute = time.Friday, 9*60+30
		check(t, s.SaveSlot(ctx, 0, slots[0]))
		check(t, s.DeleteSlot(ctx, 0, slots[2]))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; ")

		setClock(s, inPrague("2031-03-27 19:55:00"))
		_, err = s.OpenTournaments(ctx, "hall")
		check(t, err)
		check(t, s.SaveSlot(ctx, 0, slots[1]))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; ")
		setClock(s, inPrague("2031-03-27 20:00:00"))
		want("renju Thu 27 20:00; gomoku Fri 28 09:30; renju Thu 3 20:00; ")
	})
}

func TestLeagueEndsWithItsLastFixture(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		ann, bob := newMember(t, s, "ann"), newMember(t, s, "bob")
		id := newEvent(t, s, ann, TeamLeague, time.Now())
		first, second := FixtureKey{id, 1, 1, 1}, FixtureKey{id, 1, 1, 2}
		check(t, s.ChangeLeague(ctx, id, func(l *League) error {
			l.Status = EventRunning
			l.Teams = []Team{{1, "Brno", ann.ID}, {2, "Plzeň", bob.ID}}
			l.Players = []TeamPlayer{{Account: ann.ID, Team: 1}, {Account: bob.ID, Team: 2}}
			l.Matches = []Match{{Number: 1, Round: 1, Teams: [2]int{1, 2}, Due: time.Now()}}
			l.Fixtures = []Fixture{{FixtureKey: first}, {FixtureKey: second, Outcome: "-/+"}}
			return nil
		}))
		if running, err := s.RunningLeaguesOf(ctx, bob.ID); err != nil || !slices.Equal(running, []int64{id}) {
			t.Fatalf("bob's leagues: %v, %v", running, err)
		}
		check(t, s.SayToTeam(ctx, id, 1, ann.ID, "only for Brno"))
		for team, want := range map[int]int{1: 1, 2: 0} {
			if lines, err := s.TeamChat(ctx, id, team, 10); err != nil || len(lines) != want {
				t.Errorf("team %d reads %v, %v", team, lines, err)
			}
		}
		check(t, s.apply(ctx, FixtureBegun(first, [2]int64{ann.ID, bob.ID}, "abc"), FixturePlayed(first, "1/2")))
		l, err := s.League(ctx, id, 1)
		check(t, err)
		want := Fixture{first, [2]int64{ann.ID, bob.ID}, [2]string{"ann", "bob"}, "abc", "1/2"}
		if l.Status != EventFinished || l.Fixtures[0] != want || l.Turnout != 2 {
			t.Errorf("got %+v", l)
		}

		check(t, s.SayToTeam(ctx, id, 2, bob.ID, "goodbye"))
		check(t, s.DeleteAccount(ctx, bob.ID))
		for _, want := range []int{1, 0} {
			check(t, s.purgeTeamChat(ctx, s.now()))
			if left := countRows(t, s, "league_chat"); left != want {
				t.Errorf("%d lines of chat are left, want %d", left, want)
			}
			setClock(s, time.Now().Add(keepTeamChat+time.Hour))
		}
	})
}

func TestAnOrganiserHasOnlySoManyEventsInHand(t *testing.T) {
	s := openStore(t, Config{Dir: t.TempDir()})
	ann := newMember(t, s, "ann")
	for range maxEventsInHand {
		newEvent(t, s, ann, Swiss, time.Now())
	}
	if _, err := s.CreateEvent(t.Context(), Event{Organiser: ann.ID}); !errors.Is(err, ErrTooManyEvents) {
		t.Fatalf("got %v", err)
	}
}
