package tourney

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

func logOf(acts []contests.Act) string {
	var lines []string
	for _, a := range acts {
		lines = append(lines, fmt.Sprintf("%s %d %d/%d", a.Action, a.Account, a.Round, a.Board))
	}
	return strings.Join(lines, ", ")
}

func TestSomebodyWhoNeverCameScoresNoBye(t *testing.T) {
	for format, places := range map[contests.Format]string{contests.Swiss: "a:1:1 b:2:0 c:2:0", contests.RoundRobin: "a:2:0 b:1:1 c:2:0"} {
		plan := gomoku(format)
		plan.Rounds, plan.Capacity = 3, 3
		e := open(t, plan, 3)
		e.pair(1, 2, 3)
		want(t, e.Stop(organiser), nil)
		e.favouritesWin()
		same(t, e.Arrive(e.Boards()[1].Players[0], noon), false)
		same(t, e.finish(), places)
	}
}

func TestPlayerWhoHasPlayedNeedNotStayForTheirBye(t *testing.T) {
	e := open(t, gomoku(contests.RoundRobin), 3)
	e.pair()
	e.favouritesWin()
	e.pair(1, 2, 3)
	same(t, e.Boards()[1].Outcome, "bye")
}

func TestLogHasEarlyStartsWithdrawalsAndForfeits(t *testing.T) {
	e := open(t, gomoku(contests.RoundRobin), 4)
	want(t, e.Hurry(organiser), nil)
	same(t, e.pair(), "a-d b-c")
	want(t, e.Withdraw(2, noon), nil)
	e.favouritesWin()
	same(t, e.pair(), "d-c a-b")
	want(t, e.Stop(organiser), nil)
	same(t, logOf(e.Acts), "hurry 0 1/0, withdraw 2 1/0, forfeit 0 1/2, forfeit 0 2/2, last-round 0 2/0")
}

func TestOrganiserInATeamHasNoSayInAnother(t *testing.T) {
	l := season(t)
	l.Organiser = 10
	want(t, l.LineUp(as(10), 1, 2, []int64{22, 21}), NotCaptain)
	want(t, l.AddPlayer(as(10), 2, account(23)), NotCaptain)
	want(t, l.RemovePlayer(as(10), 21), NotCaptain)
	want(t, l.MakeCaptain(as(10), 21), NotCaptain)
	want(t, l.LineUp(Actor{ID: 10, Now: noon.AddDate(0, 0, 8)}, 1, 1, []int64{10, 11}), Overdue)

	l.Status = contests.Scheduled
	want(t, errors.Join(l.AddTeam(as(10), "Cheb", account(30)), l.RemoveTeam(as(10), 3)), nil)
}

func TestOfficialsNeitherLeaveNorJoinARosterInMidSeason(t *testing.T) {
	refusal := wire.NotAllowed.Because("official")
	l := season(t)
	want(t, l.AddPlayer(organiser, 1, account(organiser.ID)), refusal)
	admin := account(13)
	admin.Role = users.Admin
	want(t, l.AddPlayer(as(10), 1, admin), refusal)

	l.Organiser = 11
	want(t, l.RemovePlayer(as(11), 11), refusal)
	want(t, l.RemovePlayer(as(10), 11), refusal)
	want(t, l.RemovePlayer(Actor{ID: 12, Role: users.Arbiter}, 12), refusal)
	want(t, l.RemovePlayer(as(12), 12), nil)

	l.Status = contests.Scheduled
	want(t, errors.Join(l.RemovePlayer(as(11), 11), l.AddPlayer(as(10), 1, admin)), nil)
}

func TestLineUpIsSealedUntilTheOtherIsNamedAndThenKeepsItsOrder(t *testing.T) {
	for reader, seen := range map[int64]int64{0: Sealed, 20: Sealed, 12: 11, organiser.ID: 11} {
		l := season(t)
		l.Acts = nil
		want(t, errors.Join(l.LineUp(as(10), 1, 1, []int64{11, 10}), l.LineUp(as(10), 1, 1, []int64{10, 11})), nil)
		want(t, l.LineUp(as(20), 1, 2, []int64{20, 0}), nil)
		same(t, logOf(l.Acts), "sealed 0 1/0, sealed 0 1/0, line-up 10 1/1, line-up 20 1/1")
		l.SealFor(as(reader))
		same(t, l.Fixture(fixture(1, 1)).Players, [2]int64{10, 20})
		same(t, l.Fixture(fixture(2, 1)).Players, [2]int64{seen, 0})
	}
	l := season(t)
	want(t, errors.Join(l.LineUp(as(10), 1, 1, []int64{10, 11}), l.LineUp(as(20), 1, 2, []int64{20, 21})), nil)
	want(t, errors.Join(l.LineUp(organiser, 1, 1, []int64{11, 10}), l.LineUp(as(20), 1, 2, []int64{22, 21})), nil)
	want(t, l.LineUp(as(20), 1, 2, []int64{22, 20}), BoardFixed)
}

func TestLeagueIsNotPlayedBeforeItsStart(t *testing.T) {
	l := season(t)
	early := Actor{ID: organiser.ID, Now: noon.Add(-time.Minute)}
	want(t, errors.Join(l.LineUp(as(10), 1, 1, []int64{10, 11}), l.LineUp(as(20), 1, 2, []int64{20, 21})), nil)
	want(t, l.Playable(fixture(1, 1), early.Now), BeforeStart)
	want(t, l.Hurry(Actor{ID: 10, Now: early.Now}), NotOrganiser)
	want(t, l.Hurry(early), nil)
	want(t, l.Playable(fixture(1, 1), early.Now), nil)
	want(t, l.Hurry(organiser), wire.NotAllowed)
}
