package tourney

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

func account(id int64) users.Account { return users.Account{ID: id, Kind: users.Member} }

func as(id int64) Actor { return Actor{ID: id, Now: noon} }

// season has two teams, of players 10 to 12 and 20 to 22, and one match of two boards with two games each.
func season(t *testing.T) League {
	t.Helper()
	plan := contests.Plan{Format: contests.TeamLeague, Boards: 2, GamesPerBoard: 2, DaysPerRound: 7, Cycles: 1}
	l := League{&contests.League{Event: contests.Event{ID: 1, Plan: plan, Organiser: 100, Arbiter: 100, Starts: noon, Status: contests.Scheduled}}}
	want(t, l.AddTeam(as(10), "Brno", account(10)), nil)
	want(t, l.Start(organiser, time.UTC), TooFewTeams)
	want(t, l.AddTeam(as(20), " BRNO", account(20)), NameTaken)
	want(t, l.AddTeam(as(10), "Plzeň", account(20)), NotOrganiser)
	want(t, l.AddTeam(organiser, "Plzeň", account(20)), nil)
	for _, id := range []int64{11, 12, 21, 22} {
		want(t, l.AddPlayer(as(id/10*10), int(id/10), account(id)), nil)
	}
	want(t, l.Start(organiser, time.UTC), nil)
	return l
}

func fixture(board, game int) contests.FixtureKey {
	return contests.FixtureKey{League: 1, Match: 1, Board: board, Game: game}
}

func TestSubstituteTakesOnlyUnplayedGames(t *testing.T) {
	l := season(t)
	want(t, l.Playable(fixture(1, 1), noon), NoLineUp)
	want(t, l.LineUp(as(11), 1, 1, []int64{10, 11}), NotCaptain)
	want(t, l.LineUp(as(10), 1, 1, []int64{21, 11}), wire.NoSuchPlayer)
	want(t, errors.Join(l.LineUp(as(10), 1, 1, []int64{10, 11}), l.LineUp(as(20), 1, 2, []int64{20, 21})), nil)
	want(t, l.Playable(fixture(2, 2), noon), EarlierGame)
	played := l.Fixture(fixture(2, 1))
	played.Code, played.Outcome = "abc", "1-0"
	want(t, l.LineUp(as(10), 1, 1, []int64{10, 12}), nil)
	same(t, played.Players, [2]int64{11, 21})
	same(t, l.Fixture(fixture(2, 2)).Players, [2]int64{12, 21})
	same(t, l.Acts[len(l.Acts)-1].Action, "substitute")
	want(t, l.Playable(fixture(2, 2), noon), nil)
	want(t, l.RemovePlayer(as(11), 11), wire.NotAllowed)
	want(t, l.AddPlayer(as(20), 2, account(11)), InAnotherTeam)
	want(t, l.RemovePlayer(as(12), 12), nil)
	want(t, l.Playable(fixture(2, 2), noon), NoLineUp)
	want(t, l.LineUp(as(10), 1, 1, []int64{11, 10}), TwoBoards)
}

func TestPostponementNeedsBothCaptainsOrTheArbiter(t *testing.T) {
	l := season(t)
	late, later := noon.AddDate(0, 0, 8), noon.AddDate(0, 0, 14)
	want(t, l.Playable(fixture(1, 1), late), Overdue)
	same(t, len(l.ForArbiter(late)), 4)
	want(t, l.Postpone(as(11), 1, later), NotCaptain)
	want(t, errors.Join(l.Postpone(as(10), 1, later), l.Postpone(as(10), 1, later)), nil)
	same(t, len(l.ForArbiter(late)), 4)
	want(t, l.Postpone(as(20), 1, later), nil)
	same(t, len(l.ForArbiter(late)), 0)
	want(t, l.Postpone(organiser, 1, late), nil)
	same(t, l.Match(1).Due, late)
}

func TestCorrectionOfAGameThatTheVisitorOpened(t *testing.T) {
	l := season(t)
	f := l.Fixture(fixture(2, 1))
	f.Code = "abc"
	want(t, l.Rule(organiser, f.FixtureKey, Decision{Outcome: pairing.FirstWins}), wire.GameRunning)
	f.Outcome = "1/2"
	want(t, l.Rule(organiser, f.FixtureKey, Decision{Outcome: pairing.FirstWins}), nil)
	same(t, l.Verdicts[0].Points, [2]float64{0, 1})
}

func TestArbiterCannotFavourTheirOwnTeam(t *testing.T) {
	l := season(t)
	l.Arbiter = 22
	for _, outcome := range []pairing.Outcome{pairing.SecondWins, pairing.FirstAbsent, pairing.Draw, pairing.BothAbsent} {
		want(t, l.Rule(as(22), fixture(1, 1), Decision{Outcome: outcome}), OwnGame)
	}
	want(t, l.Rule(as(22), fixture(1, 1), Decision{Outcome: pairing.SecondAbsent}), nil)

	due := l.Match(1).Due
	want(t, l.Postpone(as(22), 1, due.AddDate(0, 0, 1)), OwnGame)
	l.Arbiter = 20
	want(t, l.Postpone(as(20), 1, due.AddDate(0, 0, 1)), nil)
	same(t, l.Match(1).Due, due)
	same(t, l.Match(1).ProposedBy, 2)
}
