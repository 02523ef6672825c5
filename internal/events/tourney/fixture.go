package tourney

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// Unplayed reports whether a fixture has neither begun nor been ruled on.
func Unplayed(f contests.Fixture) bool { return f.Code == "" && f.Outcome == "" }

// HomeOpens says who opens a fixture: the sides alternate by board and by game.
func HomeOpens(key contests.FixtureKey) bool { return (key.Board+key.Game)%2 == 0 }

// Turned takes a fixture's outcome from the home side to the opener's, or back.
func Turned(key contests.FixtureKey, outcome pairing.Outcome) pairing.Outcome {
	if HomeOpens(key) {
		return outcome
	}
	return outcome.Reversed()
}

// TurnedPlayers takes a fixture's players from home first to opener first, or back.
func TurnedPlayers(key contests.FixtureKey, players [2]int64) [2]int64 {
	if HomeOpens(key) {
		return players
	}
	return [2]int64{players[1], players[0]}
}

// Fixture returns a fixture, or nil.
func (l League) Fixture(key contests.FixtureKey) *contests.Fixture {
	return find(l.FixturesOf(key.Match), func(f contests.Fixture) bool { return f.FixtureKey == key })
}

// Playable says why a fixture cannot begin, or is nil.
func (l League) Playable(key contests.FixtureKey, now time.Time) error {
	f, previous := l.Fixture(key), key
	previous.Game--
	switch {
	case f == nil || l.Status != contests.Running || !Unplayed(*f):
		return NoSuchFixture
	case now.Before(l.Starts):
		return BeforeStart
	case now.After(l.Match(key.Match).Due):
		return Overdue
	case f.Players[0] == 0 || f.Players[1] == 0:
		return NoLineUp
	case l.ByDays():
		return BeginsByItself
	case key.Game > 1 && l.Fixture(previous).Outcome == "":
		return EarlierGame
	}
	return nil
}

// ForArbiter lists the fixtures that were not played by their deadline.
func (l League) ForArbiter(now time.Time) (late []contests.Fixture) {
	for _, m := range l.Matches {
		for _, f := range l.FixturesOf(m.Number) {
			if l.Status == contests.Running && now.After(m.Due) && Unplayed(f) {
				late = append(late, f)
			}
		}
	}
	return late
}

// Parties returns a game's players, home first, with the actor in a team-mate's
// place: to an arbiter, their team's games are their own.
func (l League) Parties(by Actor, match int, players [2]int64) [2]int64 {
	if side := l.sideOf(by, match); side >= 0 {
		players[side] = by.ID
	}
	return players
}

// sideOf gives the side of a match on whose roster the actor is, or -1.
func (l League) sideOf(by Actor, match int) int {
	m, listed := l.Match(match), l.Player(by.ID)
	if m == nil || listed == nil {
		return -1
	}
	return slices.Index(m.Teams[:], listed.Team)
}

// Rule gives a fixture an outcome, from the home side: a forfeit for one that
// was not played, or a correction, which the stored game and its ratings follow.
func (l League) Rule(by Actor, key contests.FixtureKey, d Decision) error {
	f := l.Fixture(key)
	if f == nil {
		return NoSuchFixture
	}
	if err := by.CheckRuling(l.Event, l.Parties(by, key.Match, f.Players), f.Code != "", d.Outcome); err != nil {
		return err
	}
	if l.ByDays() && f.Code != "" && f.Outcome == "" {
		act := by.ruling(key.Match, key.Board, "", d)
		act.Detail = FixtureDetail(key, act.Detail)
		l.Ruled, l.Acts = append(l.Ruled, halt(f.Code, Turned(key, d.Outcome))), append(l.Acts, act)
		return nil
	}
	if changes, err := d.replaces(f.Outcome, f.Code); !changes {
		return err
	}
	if f.Code != "" {
		l.Verdicts = append(l.Verdicts, by.verdict(f.Code, Turned(key, d.Outcome), d.Reason))
	}
	act := by.ruling(key.Match, key.Board, f.Outcome, d)
	act.Detail = FixtureDetail(key, act.Detail)
	l.Acts, f.Outcome = append(l.Acts, act), string(d.Outcome)
	return nil
}

// FixtureDetail marks a line of the log with the number of the board's game.
func FixtureDetail(key contests.FixtureKey, detail string) string {
	return "#" + strconv.Itoa(key.Game) + " " + detail
}

// FixtureIn returns the fixture that a marked line of the log is about, or nil.
func (l League) FixtureIn(act contests.Act) *contests.Fixture {
	return find(l.FixturesOf(act.Round), func(f contests.Fixture) bool {
		return f.Board == act.Board && strings.HasPrefix(act.Detail, FixtureDetail(f.FixtureKey, ""))
	})
}
