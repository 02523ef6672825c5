package stats

import (
	"crypto/rand"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
)

func statisticsManual(t *testing.T) string {
	manual, err := os.ReadFile("../../docs/statistics.md")
	testenv.Check(t, err)
	return strings.ReplaceAll(string(manual), "\r", "")
}

// statementsIn returns those of the manual's code block in a language.
func statementsIn(manual, language string) []string {
	_, block, _ := strings.Cut(manual, "```"+language+"\n")
	block, _, _ = strings.Cut(block, ";\n```")
	return strings.Split(block, ";\n")
}

func TestTheManualsQueriesGiveTheRightAnswers(t *testing.T) {
	manual := statisticsManual(t)
	want := []string{
		"1 Jana 1215 2; 2 Olga 1201 1; 3 Karel 1184 1",
		"3 1 4",
		"Olga 2026-11-01",
		"Jana 2; Karel 1; Olga 1",
		"2026-11-17 3 3; 2026-11-01 1 2; 2026-10-20 0 0",
		"1 Jana 1216",
		"<nil> 2; CZ 1",
		"Jana 3 2026-10-20; Karel 2 2026-10-20",
		"gomoku swap2 2 50 50; renju swap2 1 0 100",
		"five 2; abort 1; agreement 1; time 1",
		"g0 Jana Karel Jana h8 a1 i8 a2 j8 a3 k8 a4 l8 pass a5; g1 Jana Karel Jana h8 a1 i8 a2 j8 a3 k8 a4 l8 pass; " +
			"g3 Olga Karel Olga h8 a1 i8 a2 j8 a3 k8 a4 l8; g2 Jana Olga <nil> h8",
		"Karel 2 0 0; Olga 0 1 0",
		"2026-11-17 12:00:00 game -1 1230; 2026-11-17 12:00:00 game 15 1231; 2026-11-01 00:45:00 game 16 1216",
	}
	queries := statementsIn(manual, "sql")
	if len(queries) != len(want) {
		t.Fatalf("the manual has %d queries", len(queries))
	}
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		halltest.FillNovember(t, s)
		for i, query := range queries {
			if got := dbtest.Answer(t, s.Reader, query); got != want[i] {
				t.Errorf("%s\ngot  %s\nwant %s", query, got, want[i])
			}
		}
		got := dbtest.Answer(t, s.Reader, `SELECT ladder_month, rated, annulled, against_program, event_id, result FROM stats_games ORDER BY code IS NULL, code, against_program DESC`)
		if got != "2026-10 1 0 0 <nil> black; 2026-11 1 0 0 <nil> black; 2026-11 1 0 0 7 draw; "+
			"2026-11 1 1 0 <nil> black; 2026-11 0 0 1 <nil> black; 2026-11 0 0 0 <nil> <nil>" {
			t.Errorf("games: %s", got)
		}
		lastMonth := regexp.MustCompile("(?im)^\\| " + s.SQL.Name + ".* \\| `(.*)` \\|$").FindStringSubmatch(manual)[1]
		if got := dbtest.Answer(t, s.Reader, strings.ReplaceAll(queries[0], "'2026-11'", "COALESCE('2026-11', "+lastMonth+")")); got != want[0] {
			t.Errorf("with %s: %s", lastMonth, got)
		}
		if days, err := Days(t.Context(), s, 17); err != nil || days[0] != (Day{days[0].Date, 1, 1, 2, 1}) || days[1].Games != 0 || days[16].Games != 3 {
			t.Errorf("%+v, %v", days, err)
		}
	})
}

func TestTheViewsHaveTheManualsColumns(t *testing.T) {
	documented := regexp.MustCompile("(?m)^\\| `(stats_\\w+)` \\| .* \\| `(.*)` \\|$").FindAllStringSubmatch(statisticsManual(t), -1)
	if len(documented) != 13 {
		t.Fatalf("the manual lists %d views", len(documented))
	}
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for _, view := range documented {
			testenv.Check(t, ReadView(t.Context(), s, view[1], func(columns []string) error {
				if got := strings.Join(columns, "`, `"); got != view[2] {
					t.Errorf("%s has %s", view[1], got)
				}
				return nil
			}, func([]any) error { return nil }))
		}
		if err := ReadView(t.Context(), s, "accounts", nil, nil); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a table as a view: %v", err)
		}
	})
}

func TestTheManualsGrantOpensTheViewsAndNothingElse(t *testing.T) {
	for _, kind := range dbtest.Kinds[1:] {
		t.Run(kind, func(t *testing.T) {
			s, user := dbtest.Empty(t, kind), "stats"+rand.Text()[:8]
			settings, err := dbconn.ParseDSN(s.Config.DSN)
			testenv.Check(t, err)
			here := strings.NewReplacer("herna.", settings.DBName+".", "'stats'", "'"+user+"'")
			for _, statement := range statementsIn(statisticsManual(t), "mysql") {
				_, err := s.Reader.ExecContext(t.Context(), here.Replace(statement))
				testenv.Check(t, err)
			}
			defer func() { testenv.Check(t, s.Exec(t.Context(), "DROP USER "+user)) }()
			settings.User, settings.Passwd = user, "choose a password"
			reader, err := dbconn.MySQLPool(settings, "", 1)
			testenv.Check(t, err)
			defer reader.Close()

			views, err := Views(t.Context(), s)
			testenv.Check(t, err)
			if visible, err := query.Values[string](t.Context(), reader, "SHOW TABLES"); err != nil || !slices.Equal(visible, views) {
				t.Errorf("it sees %v, %v; the views are %v", visible, err, views)
			}
			for _, view := range views {
				dbtest.Answer(t, reader, "SELECT * FROM "+view)
			}
			if _, err := reader.ExecContext(t.Context(), "UPDATE stats_players SET nick = 'x'"); err == nil {
				t.Error("it can write")
			}
		})
	}
}
