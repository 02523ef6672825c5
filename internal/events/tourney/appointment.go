package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// Appointment returns a board's times, which are zero until a captain names one.
func (l League) Appointment(match, board int) contests.Appointment {
	if a := l.appointment(match, board); a != nil {
		return *a
	}
	return contests.Appointment{Match: match, Board: board}
}

func (l League) appointment(match, board int) *contests.Appointment {
	return find(l.Appointments, func(a contests.Appointment) bool { return a.Match == match && a.Board == board })
}

// ToBePlayed reports whether a board has a game that has yet to begin.
func (l League) ToBePlayed(match, board int) bool {
	return l.Status == contests.Running && slices.ContainsFunc(l.FixturesOf(match), func(f contests.Fixture) bool { return f.Board == board && Unplayed(f) })
}

// CaptainsSide gives the side of a match that the actor captains, or -1.
func (l League) CaptainsSide(by Actor, m contests.Match) int {
	return slices.IndexFunc(m.Teams[:], func(team int) bool { return l.Team(team).Captain == by.ID })
}

// ProposeTime names a time for a board. It is agreed once the other captain names the same,
// or at once if an arbiter names it who is in neither team. An earlier agreement stands until then.
func (l League) ProposeTime(by Actor, match, board int, at time.Time) error {
	m := l.Match(match)
	if m == nil || !l.ToBePlayed(match, board) {
		return NoSuchFixture
	}
	side, arbiter := l.CaptainsSide(by, *m), l.SetsDeadline(by, match)
	switch {
	case side < 0 && !arbiter:
		return NotCaptain
	case !at.After(by.Now) || at.Before(l.Starts) || at.After(m.Due):
		return wire.BadRequest.Because("board-time")
	case l.appointment(match, board) == nil:
		l.Appointments = append(l.Appointments, l.Appointment(match, board))
	}
	a, action := l.appointment(match, board), "board-agreed"
	switch {
	case a.Agreed.Equal(at):
		return nil
	case arbiter || a.ProposedBy == m.Teams[1-side] && a.Proposed.Equal(at):
		a.Agreed, a.Proposed, a.ProposedBy = at, time.Time{}, 0
	default:
		a.Proposed, a.ProposedBy, action = at, m.Teams[side], "board-proposed"
	}
	act := l.log(by, action, 0, at.UTC().Format("2006-01-02 15:04 UTC"))
	act.Round, act.Board = match, board
	return nil
}

// DeclineTime turns down, or takes back, the time proposed for a board.
func (l League) DeclineTime(by Actor, match, board int) error {
	m, a := l.Match(match), l.appointment(match, board)
	switch {
	case m == nil:
		return NoSuchFixture
	case l.CaptainsSide(by, *m) < 0 && !l.SetsDeadline(by, match):
		return NotCaptain
	case a != nil && a.ProposedBy != 0:
		a.Proposed, a.ProposedBy = time.Time{}, 0
		act := l.log(by, "board-declined", 0, "")
		act.Round, act.Board = match, board
	}
	return nil
}
