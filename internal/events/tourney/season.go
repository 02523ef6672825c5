package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// maxPostponement keeps a slip in the year from holding a season open.
const maxPostponement = 366 * 24 * time.Hour

// Start closes entry and draws up the season. Round 1 begins at the league's
// start, or now if that has passed, and deadlines keep their time of day in zone.
func (l League) Start(by Actor, zone *time.Location) error {
	switch {
	case !by.Organises(l.Event):
		return NotOrganiser
	case l.Status != contests.Scheduled:
		return wire.NotAllowed
	case len(l.Teams) < 2:
		return TooFewTeams
	case l.Starts.Before(by.Now):
		l.Starts = by.Now.Truncate(time.Minute)
	}
	teams := l.teamNumbers()
	l.Status, l.Rounds = contests.Running, l.Cycles*pairing.RoundRobinRounds(len(teams))
	for round := 1; round <= l.Rounds; round++ {
		for _, pair := range pairing.RoundRobin(teams, round) {
			if pair[1] != 0 {
				l.addMatch(round, pair, l.Starts.In(zone).AddDate(0, 0, round*l.DaysPerRound))
			}
		}
	}
	l.log(by, "season", 0, "")
	return nil
}

func (l League) teamNumbers() []int64 {
	numbers := make([]int64, len(l.Teams))
	for i, team := range l.Teams {
		numbers[i] = int64(team.Number)
	}
	return numbers
}

func (l League) addMatch(round int, teams pairing.Pair, due time.Time) {
	number := len(l.Matches) + 1
	l.Matches = append(l.Matches, contests.Match{Number: number, Round: round, Teams: [2]int{int(teams[0]), int(teams[1])}, Due: due})
	for board := range l.Boards {
		for game := range l.GamesPerBoard {
			key := contests.FixtureKey{League: l.ID, Match: number, Board: board + 1, Game: game + 1}
			l.Fixtures = append(l.Fixtures, contests.Fixture{FixtureKey: key})
		}
	}
}

// Cancel calls off a league that is not over.
func (l League) Cancel(by Actor) error {
	switch {
	case !by.Organises(l.Event):
		return NotOrganiser
	case l.Status.Over():
		return wire.NotAllowed
	}
	l.Status, l.Ending, l.Ended = contests.Cancelled, EndOrganiser, by.Now
	l.log(by, "stop", 0, "")
	return nil
}

// Appoint names the league's arbiter.
func (l League) Appoint(by Actor, arbiter users.Account) error {
	if !by.Organises(l.Event) {
		return NotOrganiser
	}
	l.Arbiter = arbiter.ID
	l.log(by, "arbiter", arbiter.ID, "")
	return nil
}

// Match returns a match, or nil.
func (l League) Match(number int) *contests.Match {
	return find(l.Matches, func(m contests.Match) bool { return m.Number == number })
}

// FixturesOf returns a match's fixtures, to be changed in place.
func (l League) FixturesOf(match int) []contests.Fixture {
	byMatch := func(f contests.Fixture, number int) int { return f.Match - number }
	first, _ := slices.BinarySearchFunc(l.Fixtures, match, byMatch)
	end, _ := slices.BinarySearchFunc(l.Fixtures, match+1, byMatch)
	return l.Fixtures[first:max(first, end)]
}

// Result returns a match with the outcomes of its games.
func (l League) Result(m contests.Match) pairing.Match {
	result := pairing.Match{Teams: pairing.Pair{int64(m.Teams[0]), int64(m.Teams[1])}}
	for _, f := range l.FixturesOf(m.Number) {
		result.Games = append(result.Games, pairing.Outcome(f.Outcome))
	}
	return result
}

// Table ranks the teams.
func (l League) Table() []pairing.TeamStanding {
	results := make([]pairing.Match, len(l.Matches))
	for i, m := range l.Matches {
		results[i] = l.Result(m)
	}
	return pairing.LeagueTable(l.teamNumbers(), results)
}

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
	side := slices.IndexFunc(m.Teams[:], func(team int) bool { return l.Team(team).Captain == by.ID })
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
