package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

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

// Hurry lets a season that has been drawn up be played before its date. The deadlines stay.
func (l League) Hurry(by Actor) error {
	switch {
	case !by.Organises(l.Event):
		return NotOrganiser
	case !l.Awaited(by.Now):
		return wire.NotAllowed
	}
	l.Starts = by.Now
	l.log(by, "hurry", 0, "")
	return nil
}

// Awaited reports whether the season is drawn up, but its start is still to come.
func (l League) Awaited(now time.Time) bool {
	return l.Status == contests.Running && now.Before(l.Starts)
}

// Cancel calls off a league that is not over.
func (l League) Cancel(by Actor) error {
	switch {
	case !by.Organises(l.Event):
		return NotOrganiser
	case l.Status.Over():
		return wire.NotAllowed
	}
	l.abortGamesByDays()
	l.Status, l.Ending, l.Ended = contests.Cancelled, EndOrganiser, by.Now
	l.log(by, "call-off", 0, "")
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
