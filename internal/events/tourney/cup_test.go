package tourney

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

func knockoutOf(games int) contests.Plan {
	plan := gomoku(contests.Knockout)
	plan.GamesPerBoard, plan.Playoffs, plan.ThirdPlace = games, 2, true
	return plan
}

func (t Tournament) places() string {
	var all []string
	for _, s := range t.Standings() {
		all = append(all, fmt.Sprint(s.Place, t.Entry(s.Player).Nick))
	}
	return strings.Join(all, " ")
}

// score plays the round's last game.
func (t Tournament) score(outcomes ...pairing.Outcome) {
	for _, outcome := range outcomes {
		p := t.Board(len(t.Boards()))
		p.Game = fmt.Sprint(p.Round, "/", p.Board)
		t.Decide(p, outcome, noon)
	}
}

func TestAKnockoutWithByes(t *testing.T) {
	e := open(t, knockoutOf(1), 6)
	same(t, e.pair(), "a d-e b c-f")
	want(t, e.Enter(member(7), noon), EntryClosed)
	e.favouritesWin()
	same(t, e.pair(), "a-d b-c")
	e.favouritesWin()
	same(t, e.pair(), "a-b c-d")
	e.favouritesWin()
	same(t, e.Status, contests.Finished)
	same(t, e.places(), "1a 2b 3c 4d 5e 5f")

	want(t, e.Rule(organiser, 1, 2, Decision{Outcome: pairing.SecondWins}), nil)
	want(t, e.Rule(organiser, 3, 1, Decision{Outcome: pairing.SecondWins}), nil)
	same(t, e.places(), "1b 2a 3c 4d 5e 5f")
	same(t, e.Entry(2).Place, 1)
}

func TestAQualifierSeedsAndCuts(t *testing.T) {
	plan := knockoutOf(1)
	plan.Qualifier, plan.Capacity = 7, 4
	e := open(t, plan, 6)
	qualifier := &contests.Tournament{Entries: []contests.Entry{{Account: 6, Place: 1}, {Account: 9, Place: 2}, {Account: 4, Place: 3}, {Account: 3, Place: 3}, {Account: 5}}}
	e.Begin(Draw{Qualifier: qualifier}, nil, nil, noon)
	same(t, e.Round, 0)
	qualifier.Status = contests.Finished
	e.Begin(Draw{Qualifier: qualifier}, nil, nil, noon)
	same(t, fmt.Sprint(e.Pairings[0].Players, e.Pairings[1].Players, len(e.Standings())), "[6 1] [3 4] 4")
}

func TestACorrectionReopensOrDecidesAMatch(t *testing.T) {
	e := open(t, knockoutOf(2), 3)
	e.pair()
	e.score(pairing.FirstWins, pairing.Draw)
	same(t, e.NextRound, noon)
	want(t, e.Rule(organiser, 1, 3, Decision{Outcome: pairing.FirstWins}), nil)
	same(t, e.NextRound, time.Time{})
	same(t, e.SettingsAt(*e.Board(3)).Minutes, 5)
	same(t, e.SettingsAt(*e.Board(4)).Minutes, 3)
	want(t, e.Rule(organiser, 1, 2, Decision{Outcome: pairing.SecondWins}), nil)
	same(t, e.Acts[len(e.Acts)-1].Action, "needless")
	same(t, e.NextRound, noon)
	want(t, e.Rule(organiser, 1, 4, Decision{Outcome: pairing.FirstWins}), wire.NotAllowed)
	want(t, e.Rule(organiser, 1, 2, Decision{Outcome: pairing.FirstWins}), nil)
	same(t, *e.Board(5), contests.Pairing{Round: 1, Board: 5, Match: 2, Players: [2]int64{2, 3}})
	e.score(pairing.SecondWins, pairing.Draw)
	same(t, e.pair(), "a-c")
}

func TestWhoLeavesAKnockoutLosesTheMatch(t *testing.T) {
	e := open(t, knockoutOf(4), 2)
	e.Organiser = 2
	e.pair()
	e.Board(1).Game = "begun"
	want(t, e.Refuse(Actor{ID: 2}, "a"), OwnGame)
	want(t, e.Withdraw(1, noon), nil)
	e.score(pairing.FirstWins)
	same(t, e.Status, contests.Finished)
	same(t, e.places(), "1b 2a")
}

func TestAKnockoutByDeadlines(t *testing.T) {
	plan := knockoutOf(2)
	plan.DaysPerRound = 7
	e := open(t, plan, 2)
	e.pair()
	due := noon.AddDate(0, 0, 7)
	want(t, e.Playable(e.Board(1), due), nil)
	e.Decide(e.Board(1), pairing.Draw, due.Add(-time.Minute))
	want(t, e.Playable(e.Board(2), due.Add(59*time.Minute)), nil)
	late := Actor{ID: organiser.ID, Now: due.AddDate(0, 0, 3)}
	want(t, e.Playable(e.Board(2), late.Now), Overdue)
	want(t, e.Extend(Actor{ID: 1}, 2, 1), NotArbiter)
	want(t, e.Extend(late, 1, 1), NoSuchFixture)
	want(t, e.Extend(late, 2, 0), wire.BadRequest)
	want(t, e.Extend(late, 2, 1), nil)
	same(t, e.Board(2).Due.Unix(), due.AddDate(0, 0, 4).Unix())
}

// Whatever its people do, a knockout ends, and never asks anybody to play two games at once.
func TestRandomKnockoutsEnd(t *testing.T) {
	for seed := range uint64(300) {
		dice := rand.New(rand.NewPCG(seed, 0))
		players := 2 + dice.Int64N(12)
		e := open(t, knockoutOf(1+dice.IntN(3)), players)
		for e.pair(); e.Status.Live(); {
			somebody, p := member(1+dice.Int64N(players)), e.Pairings[dice.IntN(len(e.Pairings))]
			// Refusals are among the things that may happen.
			switch roll := dice.IntN(20); {
			case roll == 0:
				_ = e.Withdraw(somebody.ID, noon)
			case roll == 1:
				_ = e.Enter(somebody, noon)
			case roll < 5:
				_ = e.Rule(organiser, p.Round, p.Board, Decision{Outcome: pairing.Rulings[dice.IntN(6)]})
			case e.RoundDue(noon):
				e.pair()
			default:
				pending := find(e.Boards(), func(p contests.Pairing) bool { return p.Outcome == "" })
				if pending == nil {
					t.Fatalf("seed %d: stuck in round %d", seed, e.Round)
				}
				e.Decide(pending, pairing.Rulings[dice.IntN(3)], noon)
			}
			busy, bracket := map[int64]bool{}, e.Bracket()
			for _, p := range e.Pairings {
				if p.Outcome == "" && (busy[p.Players[0]] || busy[p.Players[1]] || p.Round != e.Round) || p.Match > len(bracket[p.Round-1]) {
					t.Fatalf("seed %d: %+v should not be", seed, p)
				}
				busy[p.Players[0]], busy[p.Players[1]] = p.Outcome == "", p.Outcome == ""
			}
		}
		for _, entry := range e.Entries {
			if entry.Place == 0 {
				t.Fatalf("seed %d: %s has no place", seed, entry.Nick)
			}
		}
	}
}

func TestAnArenaLetsPeopleComeAndGo(t *testing.T) {
	plan := gomoku(contests.Arena)
	plan.Duration = 30
	e := open(t, plan, 3)
	e.pair()
	here := func(id int64) (time.Duration, bool) { return 0, id != 3 }
	e.PairArena(here, noon)
	want(t, e.Enter(member(4), noon), nil)
	e.PairArena(here, noon)
	same(t, len(e.Pairings), 1)
	e.Forfeit(e.Board(1), [2]bool{true, false}, noon)
	want(t, e.Enter(member(1), noon), nil)
	same(t, e.Entry(1).State, contests.EntryEntered)
	e.PairArena(here, noon)
	same(t, e.Board(2).Players, [2]int64{4, 1})

	e.PairArena(here, e.Closes())
	same(t, e.Status, contests.Running)
	e.score(pairing.Draw)
	e.PairArena(here, e.Closes())
	same(t, e.Status, contests.Finished)
	same(t, e.places(), "1b 2a 3d")

	empty := open(t, plan, 1)
	empty.pair()
	empty.PairArena(here, empty.Closes())
	same(t, empty.Status, contests.Cancelled)
}

func TestADisqualifiedChampionHandsTheTitleOn(t *testing.T) {
	e := open(t, knockoutOf(1), 4)
	e.finish()
	e.Disqualify(organiser, 1)
	same(t, e.places(), "1b 2c 3d 4a")
	same(t, e.Entry(2).Place, 1)
}
