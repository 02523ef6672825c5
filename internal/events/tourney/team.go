package tourney

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// Limits on a league.
const (
	MaxTeams    = 20
	MaxRoster   = 20
	MaxTeamName = 40
)

// League is a season of team matches. After a method refuses, discard the value.
type League struct{ *contests.League }

// Team returns a team, or nil.
func (l League) Team(number int) *contests.Team {
	return find(l.Teams, func(t contests.Team) bool { return t.Number == number })
}

// Player returns an account's place on a roster, or nil.
func (l League) Player(account int64) *contests.TeamPlayer {
	return find(l.Players, func(p contests.TeamPlayer) bool { return p.Account == account })
}

// Roster returns a team's players in their order.
func (l League) Roster(team int) []contests.TeamPlayer {
	return slices.DeleteFunc(slices.Clone(l.Players), func(p contests.TeamPlayer) bool { return p.Team != team })
}

// oversees reports whether the actor organises the league without being in any of its teams.
func (l League) oversees(by Actor) bool { return by.Organises(l.Event) && l.Player(by.ID) == nil }

// fixedInPlace reports whether somebody may neither join nor leave a roster. Outside the teams an official acts
// for them all and sees sealed line-ups, so once the season is drawn up, officials stay in or out.
func (l League) fixedInPlace(who Actor) bool {
	return l.Status != contests.Scheduled && (who.Organises(l.Event) || who.Arbitrates(l.Event))
}

// Manages reports whether the actor may act for a team: its captain may, and an organiser who is in no team.
func (l League) Manages(by Actor, team int) bool {
	t := l.Team(team)
	return t != nil && !l.Status.Over() && (t.Captain == by.ID || l.oversees(by))
}

// MayRemove reports whether the actor may take a team out, which is part of admitting teams.
func (l League) MayRemove(by Actor, team int) bool {
	t := l.Team(team)
	return t != nil && (t.Captain == by.ID || by.Organises(l.Event))
}

// AddTeam enters a team before the season. Anybody may enter one that they
// captain, and the organiser any.
func (l League) AddTeam(by Actor, name string, captain users.Account) error {
	name = Tidy(name)
	switch {
	case l.Status != contests.Scheduled:
		return EntryClosed
	case (l.Vetted || captain.ID != by.ID) && !by.Organises(l.Event):
		return NotOrganiser
	case len(l.Teams) >= MaxTeams:
		return EventFull
	case name == "" || utf8.RuneCountInString(name) > MaxTeamName:
		return wire.BadRequest.Because("team")
	case slices.ContainsFunc(l.Teams, func(t contests.Team) bool { return strings.EqualFold(t.Name, name) }):
		return NameTaken
	}
	number := 1
	if len(l.Teams) > 0 {
		number += l.Teams[len(l.Teams)-1].Number
	}
	l.Teams = append(l.Teams, contests.Team{Number: number, Name: name, Captain: captain.ID})
	return l.enrol(by, number, captain)
}

// RemoveTeam takes a team out before the season.
func (l League) RemoveTeam(by Actor, team int) error {
	switch {
	case !l.MayRemove(by, team):
		return NotCaptain
	case l.Status != contests.Scheduled:
		return EntryClosed
	}
	l.log(by, "team-removed", 0, l.Team(team).Name)
	l.Teams = slices.DeleteFunc(l.Teams, func(t contests.Team) bool { return t.Number == team })
	l.Players = slices.DeleteFunc(l.Players, func(p contests.TeamPlayer) bool { return p.Team == team })
	return nil
}

// AddPlayer puts a member at the end of a roster, also in mid-season.
func (l League) AddPlayer(by Actor, team int, account users.Account) error {
	if !l.Manages(by, team) {
		return NotCaptain
	}
	return l.enrol(by, team, account)
}

func (l League) enrol(by Actor, team int, account users.Account) error {
	switch listed := l.Player(account.ID); {
	case account.Kind != users.Member || !account.Deleted.IsZero():
		return wire.NoSuchPlayer
	case listed != nil && listed.Team == team:
		return nil
	case listed != nil:
		return InAnotherTeam
	case !l.OpenTo(account.ID) || l.ShutsOut(account.School):
		return NotInvited
	case l.fixedInPlace(Actor{ID: account.ID, Role: account.Role}):
		return wire.NotAllowed.Because("official")
	case len(l.Roster(team)) >= MaxRoster:
		return RosterFull
	}
	l.Players = append(l.Players, contests.TeamPlayer{Account: account.ID, Team: team, Nick: account.Nick, Country: account.Country})
	l.log(by, "player-added", account.ID, l.Team(team).Name)
	return nil
}

// RemovePlayer takes a player off the roster and out of the line-ups. Players
// may remove themselves. A captain stays, and so does whoever has played, so
// that nobody plays for two teams.
func (l League) RemovePlayer(by Actor, account int64) error {
	listed := l.Player(account)
	switch {
	case listed == nil:
		return wire.NoSuchPlayer
	case account != by.ID && !l.Manages(by, listed.Team):
		return NotCaptain
	case l.Team(listed.Team).Captain == account, l.Status.Over():
		return wire.NotAllowed.Because("stays")
	case l.fixedInPlace(Actor{ID: account}), account == by.ID && l.fixedInPlace(by):
		return wire.NotAllowed.Because("official")
	}
	for i := range l.Fixtures {
		f := &l.Fixtures[i]
		if side := slices.Index(f.Players[:], account); side >= 0 && !Unplayed(*f) {
			return wire.NotAllowed.Because("stays")
		} else if side >= 0 {
			f.Players[side] = 0
		}
	}
	l.log(by, "player-removed", account, l.Team(listed.Team).Name)
	l.Players = slices.DeleteFunc(l.Players, func(p contests.TeamPlayer) bool { return p.Account == account })
	return nil
}

// MakeCaptain hands a team to another of its players.
func (l League) MakeCaptain(by Actor, account int64) error {
	listed := l.Player(account)
	switch {
	case listed == nil:
		return wire.NoSuchPlayer
	case !l.Manages(by, listed.Team):
		return NotCaptain
	}
	team := l.Team(listed.Team)
	team.Captain = account
	l.log(by, "captain", account, team.Name)
	return nil
}

func (l League) log(by Actor, action string, account int64, detail string) *contests.Act {
	act := by.Act(action)
	act.Account, act.Detail = account, detail
	l.Acts = append(l.Acts, act)
	return &l.Acts[len(l.Acts)-1]
}
