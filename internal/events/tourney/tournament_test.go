package tourney

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

var (
	noon      = time.Date(2031, time.May, 17, 12, 0, 0, 0, time.UTC)
	organiser = Actor{ID: 100, Now: noon}
)

// member 1 is "a", and the strongest.
func member(id int64) users.Person {
	return users.Person{ID: id, Nick: string(rune('a' + id - 1)), Kind: users.Member, Ratings: map[string]int{"overall": 1500 - int(id)}}
}

func want(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func gomoku(format contests.Format) contests.Plan {
	return contests.Plan{Name: "Cup", Format: format, Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 5}, Rounds: 3}
}

func open(t *testing.T, plan contests.Plan, players int64) Tournament {
	t.Helper()
	plan, err := Complete(plan)
	want(t, err, nil)
	e := Tournament{&contests.Tournament{Event: contests.Event{Plan: plan, Organiser: 100, Arbiter: 100, Starts: noon, Status: contests.Open}}}
	for id := range players {
		want(t, e.Enter(member(id+1), noon), nil)
	}
	return e
}

// pair begins a round and writes it as "a-c d-b e".
func (t Tournament) pair(offline ...int64) string {
	d := t.Draw(func(int64) bool { return true })
	t.Begin(d, d.Pair(), func(id int64) bool { return !slices.Contains(offline, id) }, noon)
	var boards []string
	for _, p := range t.Boards() {
		board := member(p.Players[0]).Nick
		if p.Players[1] != 0 {
			board += "-" + member(p.Players[1]).Nick
		}
		boards = append(boards, board)
	}
	return strings.Join(boards, " ")
}

// favouritesWin plays out the round.
func (t Tournament) favouritesWin() {
	for i := range t.Boards() {
		if p := &t.Boards()[i]; p.Outcome == "" {
			p.Game = fmt.Sprint(p.Round, "/", p.Board)
			t.Decide(p, map[bool]pairing.Outcome{true: pairing.FirstWins, false: pairing.SecondWins}[p.Players[0] < p.Players[1]], noon)
		}
	}
}

func (t Tournament) finish() string {
	for t.Status.Live() {
		t.pair()
		t.favouritesWin()
	}
	var places []string
	for _, e := range t.Entries {
		places = append(places, fmt.Sprintf("%s:%d:%v", e.Nick, e.Place, e.Points))
	}
	return strings.Join(places, " ")
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestRoundsFollowTheClockTheBreakAndThePause(t *testing.T) {
	plan := gomoku(contests.Swiss)
	plan.Break = 60
	e := open(t, plan, 5)
	same(t, e.RoundDue(noon.Add(-time.Second)), false)
	same(t, e.RoundDue(noon), true)
	same(t, e.pair(), "a-c d-b e")
	same(t, e.RoundDue(noon.Add(time.Hour)), false)
	e.favouritesWin()
	same(t, e.RoundDue(noon.Add(59*time.Second)), false)
	want(t, e.Pause(Actor{ID: 1}, true), NotArbiter)
	want(t, e.Pause(organiser, true), nil)
	same(t, e.RoundDue(noon.Add(time.Hour)), false)
	want(t, e.Pause(Actor{ID: 2, Role: users.Arbiter}, false), nil)
	same(t, e.RoundDue(noon.Add(time.Minute)), true)
}

func TestEventEndsCleanlyWhenNobodyCanBePaired(t *testing.T) {
	e := open(t, gomoku(contests.Swiss), 2)
	same(t, e.finish(), "a:1:1 b:2:0")
	same(t, fmt.Sprint(e.Status, " ", e.Ending, " ", e.Rounds), "finished no-pairing 1")
	alone := open(t, gomoku(contests.Swiss), 1)
	same(t, alone.finish(), "a:0:0")
	same(t, alone.Status, contests.Cancelled)
}

func TestEntryRules(t *testing.T) {
	plan := gomoku(contests.Swiss)
	plan.Rounds, plan.MinRating = 2, 1300
	e := open(t, plan, 4)
	want(t, e.Enter(member(5), noon), EventFull)
	want(t, e.Enter(member(4), noon), nil)
	want(t, e.Refuse(Actor{ID: 1}, "d"), NotOrganiser)
	want(t, e.Refuse(organiser, "d"), nil)
	want(t, e.Withdraw(4, noon), nil)
	want(t, e.Enter(member(4), noon), EntryRefused)
	want(t, e.Enter(users.Person{ID: 9, Kind: users.Guest}, noon), wire.AccountRequired)
	want(t, e.Enter(users.Person{ID: 9, Kind: users.Member}, noon), wire.RatingTooLow)
	e.Vetted = true
	want(t, errors.Join(e.Enter(member(5), noon), e.Enter(member(6), noon)), nil)
	same(t, e.Entered(), 3)
	want(t, e.AdmitAll(organiser), nil)
	same(t, [2]contests.EntryState{e.Entry(5).State, e.Entry(6).State}, [2]contests.EntryState{contests.EntryEntered, contests.EntryApplied})
}

func TestAbsentPlayerStaysOutUntilReadmitted(t *testing.T) {
	e := open(t, gomoku(contests.Swiss), 4)
	same(t, e.pair(), "a-c d-b")
	e.Forfeit(&e.Boards()[0], [2]bool{true, true}, noon)
	same(t, e.Boards()[0].Outcome, "-/-")
	for range 2 {
		want(t, errors.Join(e.Enter(member(1), noon), e.Withdraw(1, noon), e.Enter(member(1), noon)), nil)
	}
	same(t, e.Entered(), 2)
	want(t, e.Admit(organiser, "a"), nil)
	e.Slot = 1 // an official event admits by itself
	want(t, e.Enter(member(3), noon), nil)
	same(t, e.Entered(), 4)
}

func TestLateEntryAndWithdrawalEarnNothing(t *testing.T) {
	e := open(t, gomoku(contests.Swiss), 4)
	e.pair()
	want(t, e.Withdraw(1, noon), nil)
	same(t, e.Boards()[0].Outcome, "-/+")
	e.favouritesWin()
	want(t, errors.Join(e.Enter(member(5), noon), e.Enter(member(6), noon)), nil)
	same(t, e.pair(), "b-c f-e d")
	same(t, e.Standings()[len(e.Standings())-1].Points, 0)
}

func TestRoundRobinKeepsItsFieldAndGivesLeaversNoBye(t *testing.T) {
	plan := gomoku(contests.RoundRobin)
	plan.Rounds = 9
	e := open(t, plan, 5)
	e.pair()
	e.favouritesWin()
	want(t, e.Enter(member(6), noon), EntryClosed)
	want(t, e.Withdraw(2, noon), nil)
	same(t, e.finish(), "a:1:5 b:4:1 c:2:4 d:3:3 e:4:1")
	same(t, e.Rounds, 5)
}

func TestCorrectionMovesPlacesAndTheStoredGame(t *testing.T) {
	plan := gomoku(contests.Swiss)
	plan.Rounds = 1
	e := open(t, plan, 2)
	e.finish()
	e.Arbiter = 2
	want(t, e.Rule(Actor{ID: 2}, 1, 1, Decision{Outcome: pairing.Draw}), OwnGame)
	want(t, e.Rule(Actor{ID: 1}, 1, 1, Decision{Outcome: pairing.Draw}), NotArbiter)
	admin := Actor{ID: 7, Role: users.Admin}
	want(t, e.Rule(admin, 1, 1, Decision{Outcome: pairing.Bye}), wire.BadRequest)
	want(t, e.Rule(admin, 1, 1, Decision{Outcome: pairing.SecondWins, Reason: "engine\nuse"}), nil)
	same(t, e.finish(), "a:2:0 b:1:1")
	same(t, e.Verdicts[0], contests.Verdict{Game: "1/1", Points: [2]float64{0, 1}, By: 7, Reason: "engine use"})
	same(t, e.Acts[0].Detail, "1-0 → 0-1")
}

func TestArbiterCanOnlyConcedeTheirOwnGame(t *testing.T) {
	for begun, allowed := range map[bool]pairing.Outcome{true: pairing.SecondWins, false: pairing.FirstAbsent} {
		for _, to := range pairing.Rulings {
			var refusal error = OwnGame
			if to == allowed || to == pairing.SecondWins {
				refusal = nil
			}
			e := contests.Event{Arbiter: 1}
			want(t, Actor{ID: 1}.CheckRuling(e, [2]int64{1, 2}, begun, to), refusal)
			want(t, Actor{ID: 1}.CheckRuling(e, [2]int64{2, 1}, begun, to.Reversed()), refusal)
		}
	}
}

func TestPlanNamesTheFieldAtFault(t *testing.T) {
	for field, spoil := range map[string]func(*contests.Plan){
		"name":      func(p *contests.Plan) { p.Name = " \u202e\n" },
		"game":      func(p *contests.Plan) { p.Game = "chess" },
		"opening":   func(p *contests.Plan) { p.Opening = "rif" },
		"rounds":    func(p *contests.Plan) { p.Rounds = -1 },
		"capacity":  func(p *contests.Plan) { p.Capacity = pairing.MaxPlayers + 1 },
		"tieBreaks": func(p *contests.Plan) { p.TieBreaks = "buchholz buchholz" },
		"boards":    func(p *contests.Plan) { p.Format = contests.TeamLeague },
	} {
		plan := gomoku(contests.Swiss)
		spoil(&plan)
		_, err := Complete(plan)
		want(t, err, wire.BadRequest.Because(field))
	}
}
