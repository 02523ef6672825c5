package report

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/stats"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

var summer = time.Date(2026, 7, 1, 12, 0, 0, 0, time.UTC)

func onEachDatabase(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Run("sqlite", func(t *testing.T) { test(t, sitetest.NewStore(t)) })
	for name, kind := range map[string]scratch.DatabaseKind{"mysql": scratch.MySQL, "mariadb": scratch.MariaDB} {
		t.Run(name, func(t *testing.T) { test(t, storetest.Open(t, store.Config{DSN: testenv.NewDatabase(t, kind)})) })
	}
}

// want compares a query's rows, in which numbers have no trailing zeros.
func want(t *testing.T, s *store.Store, query, wanted string) {
	t.Helper()
	rows, err := s.Reader.QueryContext(t.Context(), query)
	testenv.Check(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	testenv.Check(t, err)
	var lines []string
	for rows.Next() {
		cells, places := make([]string, len(columns)), make([]any, len(columns))
		for i := range places {
			places[i] = new(*string)
		}
		testenv.Check(t, rows.Scan(places...))
		for i, place := range places {
			if cells[i] = "-"; *place.(**string) != nil {
				cells[i] = strings.TrimSuffix(**place.(**string), ".0")
			}
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	testenv.Check(t, rows.Err())
	if got := strings.Join(lines, "; "); got != wanted {
		t.Errorf("%s\ngot  %s\nwant %s", query, got, wanted)
	}
}

// logged is a game in which the nth line took n seconds. One that the board does not end is resigned to Black.
func logged(code string, opener, other users.Account, name, opening, log string) played.Game {
	g := storetest.Won(code, opener, other)
	storetest.SetLog(&g, game.Spec{Game: name, Opening: opening}, log)
	play, _ := games.Replay(g.Spec)
	play.Salvage(append([]game.Line{}, g.Actions...))
	g.SetPlayed(play)
	if g.Started, g.Ended, g.End = summer, summer, "resign"; play.Outcome().End != "" {
		g.End, g.Result = play.Outcome().End, play.Outcome().Result
	}
	return g
}

// digester returns what has one Digester catch up.
func digester(t testing.TB, s *store.Store) func() {
	d := stats.Digester{Store: s, Read: digest}
	return func() {
		for more := true; more; {
			var err error
			more, err = d.Step(t.Context())
			testenv.Check(t, err)
		}
	}
}

func digestAll(t testing.TB, s *store.Store) { digester(t, s)() }

func createEvent(t *testing.T, s *store.Store, by users.Account, plan contests.Plan) int64 {
	plan.Spec = games.Usual
	id, err := contests.Create(t.Context(), s, contests.Event{Plan: plan, Organiser: by.ID, Starts: summer, Zone: "UTC"})
	testenv.Check(t, err)
	return id
}

func finishTournament(t *testing.T, s *store.Store, plan contests.Plan, code string, first, second users.Account) int64 {
	id := createEvent(t, s, first, plan)
	testenv.Check(t, contests.ChangeTournament(t.Context(), s, id, func(cup *contests.Tournament) error {
		cup.Status, cup.Round, cup.Ended = contests.Finished, 1, summer.AddDate(0, 0, 1)
		cup.Entries = []contests.Entry{{Account: first.ID, State: "entered", Place: 1, Points: 1}, {Account: second.ID, State: "entered", Place: 2}}
		cup.Pairings = []contests.Pairing{{Round: 1, Board: 1, Players: [2]int64{first.ID, second.ID}, Game: code, Outcome: "1-0"}}
		return nil
	}))
	return id
}

// fillYear has Ann win three rated games in a row, the last by Bob's foul, and then lose one.
func fillYear(t *testing.T, s *store.Store) (ann, bob users.Account) {
	ann, bob = storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob")
	pupils := storetest.Class(t, s, ann, "Pupil", "Classmate")
	cup := logged("cup", ann, bob, "gomoku", "swap2", "h8 a1 i8 choose:add-two a3 j8 choose:black a5")
	cup.Event = finishTournament(t, s, contests.Plan{Name: "Open", Format: contests.Swiss}, "cup", ann, bob)
	hidden := logged("hidden", ann, bob, "gomoku", "none", "h8 a1")
	hidden.Rated, hidden.Event = false, finishTournament(t, s, contests.Plan{Name: "Secret", Format: contests.Swiss, Unlisted: true}, "hidden", ann, bob)
	friendly, lesson := logged("friendly", ann, bob, "gomoku", "swap2", "h8 a1 i8 choose:black"), logged("lesson", pupils[0], pupils[1], "gomoku", "none", "h8")
	friendly.Rated, lesson.Rated, lesson.Event = false, false, cup.Event
	storetest.Finish(t, s, cup, hidden, friendly, lesson,
		logged("swapped", bob, ann, "gomoku", "swap2", "h8 a1 i8 choose:black a2 takeback:1 a3"),
		logged("foul", bob, ann, "renju", "none", "h8 a1 i8 a3 j9 a5 j10 a7 j8"),
		logged("damaged", bob, ann, "gomoku", "none", "h8 h8 a1"))
	return ann, bob
}

func TestTheManualsQueriesGiveTheRightAnswers(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/yearly-report.md")
	testenv.Check(t, err)
	_, block, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "```sql\n")
	block, _, _ = strings.Cut(block, ";\n```")
	queries, answers := strings.Split(block, ";\n"), []string{
		"2026-07-01 Open Ann",
		"3 add-two 1 0; 3 black 1 1; 5 black 1 1",
		"double-three 1",
		"Bob foul 9 j8 9000; Bob cup 6 a5 8000; Ann foul 8 a7 8000",
		"Ann 3; Bob 1",
		"gomoku none 3 3; gomoku swap2 3 3; renju none 1 0",
	}
	if len(queries) != len(answers) {
		t.Fatalf("the manual has %d queries", len(queries))
	}
	onEachDatabase(t, func(t *testing.T, s *store.Store) {
		fillYear(t, s)
		digestAll(t, s)
		for i, query := range queries {
			want(t, s, query, answers[i])
		}
		want(t, s, `SELECT nick, move, colour, thinking_ms FROM stats_moves WHERE code = 'swapped' ORDER BY move_no`,
			"Bob h8 black 1000; Bob a1 white 2000; Bob i8 black 3000; Bob a3 white 7000")
		want(t, s, `SELECT nick, opened, colour, outcome, points, thinking_ms FROM stats_results WHERE code = 'swapped' ORDER BY nick`,
			"Ann 0 black won 1 4000; Bob 1 white lost 0 13000")
		for _, view := range []string{"stats_results", "stats_moves"} {
			want(t, s, `SELECT DISTINCT code FROM `+view+` ORDER BY code`, "cup; damaged; foul; swapped")
		}
		want(t, s, `SELECT COUNT(*) FROM stats_games WHERE code IN ('hidden', 'friendly')`, "0")

		y, err := stats.ReadYear(t.Context(), s, 2026)
		got := fmt.Sprint(y.Total.Games, y.Total.RatedGames, y.Total.ActivePlayers, y.Winners, y.Busiest, y.Streaks, y.Fouls, y.Undigested)
		if err != nil || got != "7 4 4 [{1 Open 2026-07-01 Ann  false}] [{Ann 4} {Bob 4}] [{Ann 3} {Bob 1}] [{double-three 1}] 0" {
			t.Errorf("%s, %v", got, err)
		}
		if y, err := stats.ReadYear(t.Context(), s, 2025); err != nil || y.Total.Games+len(y.Winners)+len(y.Choices) != 0 {
			t.Errorf("the year before: %+v, %v", y, err)
		}
	})
}
