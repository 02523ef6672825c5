package tourney

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// maxPostponement keeps a slip in the year from holding a season open.
const maxPostponement = 366 * 24 * time.Hour

// SetsDeadline reports whether the actor may move a match's deadline alone, as
// an arbiter may who is in neither team.
func (l League) SetsDeadline(by Actor, match int) bool {
	return by.Arbitrates(l.Event) && l.sideOf(by, match) < 0
}

// Postpone moves a match's deadline. Unless the actor sets it alone, it waits
// for the other captain to name the same time.
func (l League) Postpone(by Actor, number int, due time.Time) error {
	m := l.Match(number)
	if m == nil || l.Status != contests.Running {
		return NoSuchFixture
	}
	side := l.CaptainsSide(by, *m)
	arbiter := l.SetsDeadline(by, number)
	switch {
	case side < 0 && !arbiter && by.Arbitrates(l.Event):
		return OwnGame
	case side < 0 && !arbiter:
		return NotCaptain
	case !due.After(by.Now) || due.Sub(by.Now) > maxPostponement || !arbiter && !due.After(m.Due):
		return wire.BadRequest.Because("due")
	}
	action := "postpone"
	if arbiter || m.ProposedBy == m.Teams[1-side] && m.Proposed.Equal(due) {
		m.Due, m.Proposed, m.ProposedBy = due, time.Time{}, 0
	} else {
		m.Proposed, m.ProposedBy, action = due, m.Teams[side], "postpone-asked"
	}
	l.log(by, action, 0, due.UTC().Format("2006-01-02 15:04 UTC")).Round = number
	return nil
}

// KeepDeadline turns down, or takes back, a request to postpone.
func (l League) KeepDeadline(by Actor, number int) error {
	m := l.Match(number)
	switch {
	case m == nil:
		return NoSuchFixture
	case !l.Manages(by, m.Teams[0]) && !l.Manages(by, m.Teams[1]):
		return NotCaptain
	case m.ProposedBy != 0:
		m.Proposed, m.ProposedBy = time.Time{}, 0
		l.log(by, "postpone-declined", 0, "").Round = number
	}
	return nil
}
