package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/stats"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestTheViewsFollowEveryLaterChange(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ann, bob := fillYear(t, s)
		digestAll(t, s)
		const streaks = `SELECT code, streak FROM stats_results WHERE nick = 'Ann' ORDER BY game_id`
		want(t, s, streaks, "cup 1; swapped 2; foul 3; damaged 0")

		testenv.Check(t, played.SetAnnulled(ctx, s, 0, "swapped", true, ""))
		want(t, s, streaks, "cup 1; foul 2; damaged 0")
		want(t, s, `SELECT DISTINCT code FROM stats_opening_choices`, "cup")

		testenv.Check(t, s.Write(ctx, func(tx *store.Tx) error {
			return played.Revise(ctx, tx, "foul", audit.Deed{Action: "correct"}, func(g *played.Game) { g.Result, g.End = "black", "arbiter" })
		}))
		want(t, s, `SELECT nick, outcome, foul, streak FROM stats_results WHERE code = 'foul' ORDER BY nick`, "Ann lost - 0; Bob won - 1")

		testenv.Check(t, moderation.Disqualify(ctx, s, users.Account{}, ann.ID, time.Time{}, "engine"))
		testenv.Check(t, fairplay.Settle(ctx, s))
		want(t, s, `SELECT nick, place, winner, disqualified FROM stats_standings ORDER BY place`, "Bob 1 1 0; Ann 2 0 1")
		want(t, s, streaks, "foul 0; damaged 0")

		testenv.Check(t, privacy.DeleteAccount(ctx, s, bob.ID))
		for _, view := range []string{"stats_standings", "stats_results", "stats_moves"} {
			want(t, s, `SELECT DISTINCT nick FROM `+view+` ORDER BY nick`, "Ann; "+privacy.DeletedNick(bob.ID))
		}
	})
}

func TestALeaguesStandingsAreThoseOfItsPage(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *store.Store) {
		ann := storetest.Member(t, s, "Ann")
		id := createEvent(t, s, ann, contests.Plan{Name: "League", Format: contests.TeamLeague})
		var table []string
		testenv.Check(t, contests.ChangeLeague(t.Context(), s, id, func(l *contests.League) error {
			l.Status, l.Boards, l.GamesPerBoard = contests.Running, 2, 1
			for team := 1; team <= 4; team++ {
				l.Teams = append(l.Teams, contests.Team{Number: team, Name: fmt.Sprint("T", team)})
			}
			outcomes := strings.Fields("1-0 1/2  0-1 1-0  -/- -/-  +/- -/+  1/2 1/2  0-1 -/+")
			for i, teams := range [][2]int{{1, 2}, {3, 4}, {1, 3}, {2, 4}, {4, 1}, {2, 3}} {
				l.Matches = append(l.Matches, contests.Match{Number: i + 1, Round: i/2 + 1, Teams: teams})
				for board := range 2 {
					l.Fixtures = append(l.Fixtures, contests.Fixture{
						FixtureKey: contests.FixtureKey{League: id, Match: i + 1, Board: board + 1, Game: 1}, Outcome: outcomes[2*i+board],
					})
				}
			}
			for _, row := range (tourney.League{League: l}).Table() {
				table = append(table, fmt.Sprintf("%d T%d %d %g", row.Place, row.Team, row.MatchPoints, row.For))
			}
			return nil
		}))
		want(t, s, `SELECT place, team, points, game_points FROM stats_standings ORDER BY place, team`, strings.Join(table, "; "))
		want(t, s, `SELECT team FROM stats_standings WHERE winner = 1 AND day = '`+s.Day(s.Now())+`' ORDER BY team`, "T3; T4")
	})
}

func TestDigestsGoOnAfterARestartAndFindAGameCommittedLate(t *testing.T) {
	s := sitetest.NewStore(t)
	ann, bob := storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob")
	for i := range 20 {
		storetest.Finish(t, s, storetest.Won(fmt.Sprint("g", i), ann, bob))
	}
	const counts = `SELECT COUNT(*), COUNT(DISTINCT code) FROM stats_moves`
	want(t, s, counts, "0 0")
	first := stats.Digester{Store: s, Read: digest}
	_, err := first.Step(t.Context())
	testenv.Check(t, err)
	want(t, s, counts, "72 8")
	digestAll(t, s)
	want(t, s, counts, "180 20")

	testenv.Check(t, s.Exec(t.Context(), `DELETE FROM game_digests WHERE game_id = 3`))
	for range 2 {
		testenv.Check(t, digestAWhile(t.Context(), &first))
	}
	want(t, s, `SELECT COUNT(thinking_ms) FROM stats_results`, "40")
	want(t, s, counts, "180 20")
}

func TestThePageShowsAYear(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, _ := fillYear(t, h.Store)
	const page = "/admin/statistics/year?year=2026"
	h.LogIn(ann).Get(page).Want(403)
	testenv.Check(t, h.Store.Exec(t.Context(), `UPDATE accounts SET role = 'admin' WHERE id = ?`, ann.ID))
	h.Store.Config.Now = func() time.Time { return summer }
	admin := h.LogIn(ann)
	admin.Get(page).Want(200, "not counted yet: 7")
	digestAll(t, h.Store)
	admin.Get(page).Want(200, "July 2026", ">Open</a>", "Foul: double three", "Add two stones", "Longest streak").Without("not counted yet", "Secret", "Pupil")
	admin.Get("/admin/statistics/year?year=soon").Want(404)
}

func TestAForcedPassIsTheOpponentsAndTakesNoTime(t *testing.T) {
	s := sitetest.NewStore(t)
	storetest.Finish(t, s, logged("discs", storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob"), "reversi", "none", "f5 f6 d3 g5 h5 h4 f7 h6"))
	digestAll(t, s)
	want(t, s, `SELECT nick, move, colour, thinking_ms FROM stats_moves WHERE move_no > 7 ORDER BY move_no`, "Bob h6 white 8000; Ann pass - 0")
}
