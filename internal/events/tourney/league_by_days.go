package tourney

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// BeginsByItself refuses a table for a fixture by days.
const BeginsByItself wire.Code = "begins-by-itself"

// Opens is when a board's games by days begin, once both its players are named:
// at the time that the captains have agreed, or else with their round.
func (l League) Opens(match, board int) time.Time {
	if agreed := l.Appointment(match, board).Agreed; !agreed.IsZero() {
		return agreed
	}
	return l.Starts.In(l.Location()).AddDate(0, 0, (l.Match(match).Round-1)*l.DaysPerRound)
}

// Advance begins the games of a league by days that are due, all of a board's at once, and takes their results.
// A board that was due by its match's deadline begins even if the hall was down until later.
func (l League) Advance(n News) (err error) {
	if l.Status != contests.Running {
		return nil
	}
	for i := range l.Fixtures {
		switch f := &l.Fixtures[i]; {
		case f.Outcome != "":
		case f.Code != "":
			f.Outcome = string(Turned(f.FixtureKey, n.outcome(f.Code)))
		case f.Players[0] != 0 && f.Players[1] != 0 && !n.Now.Before(l.Opens(f.Match, f.Board)):
			place := wire.EventTable{Match: f.Match, Board: f.Board, Number: f.Game}
			if f.Code, err = n.begin(l.Event, &l.Journal, TurnedPlayers(f.FixtureKey, f.Players), place); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l League) abortGamesByDays() {
	for _, f := range l.Fixtures {
		if l.ByDays() && f.Code != "" && f.Outcome == "" {
			l.Halted = append(l.Halted, abort(f.Code))
		}
	}
}
