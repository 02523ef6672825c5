package tourney

import (
	"testing"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

var theHall = Actor{Now: noon}

func TestADisqualifiedChampionGoesLast(t *testing.T) {
	e := open(t, knockoutOf(1), 6)
	for range 3 {
		e.pair()
		e.favouritesWin()
	}
	e.Disqualify(theHall, 1)
	same(t, e.places(), "1b 2c 3d 4e 4f 6a")
	same(t, [2]int{e.Entry(1).Place, e.Entry(2).Place}, [2]int{6, 1})
	logged := len(e.Acts)
	e.Disqualify(theHall, 1)
	same(t, len(e.Acts), logged)
}

func TestTheVictimOfAKnockoutsLatestRoundGoesOn(t *testing.T) {
	e := open(t, knockoutOf(1), 4)
	same(t, e.pair(), "a-d b-c")
	e.favouritesWin()
	e.Disqualify(theHall, 1)
	e.pair()
	final := e.Board(1).Players
	same(t, [2]int64{min(final[0], final[1]), max(final[0], final[1])}, [2]int64{2, 4})
}

func TestADisqualifiedPlayerForfeitsAndStaysOut(t *testing.T) {
	e := open(t, gomoku(contests.Swiss), 4)
	e.pair()
	e.Disqualify(theHall, 1)
	same(t, pairing.Outcome(e.BoardOf(1).Outcome).Forfeit(), true)
	want(t, e.Enter(member(1), noon), EntryRefused)
	want(t, e.Admit(organiser, "a"), wire.NotAllowed)
	want(t, e.Refuse(organiser, "a"), wire.NotAllowed)
	same(t, e.Standings()[3].Player, 1)
}

func TestAWinByDaysThatArrivesAfterADisqualificationIsStruck(t *testing.T) {
	plan := gomoku(contests.RoundRobin)
	plan.Days = 1
	e := open(t, plan, 2)
	e.Status = contests.Scheduled
	news := News{Now: e.Starts, NewCode: func() string { return "game" }}
	want(t, e.Advance(news), nil)
	cheat := e.Pairings[0].Players[0]
	e.Disqualify(theHall, cheat)
	news.Endings = []contests.Ending{{Code: "game", End: "five", Result: "black"}}
	want(t, e.Advance(news), nil)
	same(t, e.Pairings[0].Outcome, string(pairing.FirstAbsent))
	same(t, e.Entry(cheat).Place, 2)
}
