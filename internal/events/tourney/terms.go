package tourney

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// NotInvited refuses a player who is not in an invitational's field.
const NotInvited wire.Code = "not-invited"

// Limits on what every kind of event may have.
const (
	MaxDescription = 2000
	MaxInvited     = pairing.MaxPlayers
)

// completeTerms is the part of Complete that every format shares.
func completeTerms(p *contests.Plan) error {
	lines := strings.Split(p.Description, "\n")
	for i, line := range lines {
		lines[i] = Tidy(line)
	}
	p.Description = strings.TrimSpace(strings.Join(lines, "\n"))
	clock := cmp.Or(wire.RefuseSetting(p.Check(false)), require("minutes", p.Minutes > 0))
	if p.Days != 0 {
		p.Minutes, p.Increment, p.Periods, p.Period, p.Break = 0, 0, 0, 0, 0
		clock = require("moveDays", p.CheckDays() == nil && (p.Format == contests.RoundRobin || p.Format == contests.TeamLeague))
	}
	return cmp.Or(clock,
		within("description", utf8.RuneCountInString(p.Description), 0, MaxDescription),
		require("unratable", !p.Rated || games.Ratable(p.Spec)),
		require("endorsed", !p.Endorsed || p.Rated && !p.Unlisted),
	)
}

// CheckTimetable wants each round after the one before it, and all within a year of the start.
func CheckTimetable(e contests.Event) error {
	later, previous := e.Timetable.Starts(), e.Starts
	ok := len(later) == 0 || len(later) < e.Rounds && !e.ByDays()
	for _, start := range later {
		if !start.IsZero() {
			ok, previous = ok && start.After(previous), start
		}
	}
	return require("timetable", ok && previous.Sub(e.Starts) <= 366*24*time.Hour)
}

// mayPlay reports whether an event's field has a place for an account.
func mayPlay(e contests.Event, invited []int64, account int64) bool {
	return !e.Invitational || account == e.Organiser || slices.Contains(invited, account)
}

// OpenTo reports whether an account is in the tournament's field, if it has one.
func (t Tournament) OpenTo(account int64) bool { return mayPlay(t.Event, t.Invited, account) }

// OpenTo reports whether an account is in the league's field, if it has one.
func (l League) OpenTo(account int64) bool { return mayPlay(l.Event, l.Invited, account) }

// ShownTo reports whether somebody may see the tournament.
func (t Tournament) ShownTo(by Actor) bool {
	return !t.Private() || t.OpenTo(by.ID) || t.Entry(by.ID) != nil || by.Organises(t.Event) || by.Arbitrates(t.Event)
}

// Invite sets the field. It refuses one that would leave out somebody who has entered.
func (t Tournament) Invite(accounts []int64) error {
	t.Invited = accounts
	return require("uninvited", !slices.ContainsFunc(t.Entries, func(e contests.Entry) bool {
		return (e.State == contests.EntryEntered || e.State == contests.EntryApplied) && !t.OpenTo(e.Account)
	}))
}

// Invite sets the field. It refuses one that would leave out somebody who is on a roster.
func (l League) Invite(accounts []int64) error {
	l.Invited = accounts
	return require("uninvited", !slices.ContainsFunc(l.Players, func(p contests.TeamPlayer) bool { return !l.OpenTo(p.Account) }))
}
