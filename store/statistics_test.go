package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func statisticsManual(t *testing.T) string {
	manual, err := os.ReadFile("../docs/statistics.md")
	check(t, err)
	return strings.ReplaceAll(string(manual), "\r", "")
}

// statementsIn returns those of the manual's code block in a language.
func statementsIn(manual, language string) []string {
	_, block, _ := strings.Cut(manual, "```"+language+"\n")
	block, _, _ = strings.Cut(block, ";\n```")
	return strings.Split(block, ";\n")
}

// answer writes a query's rows alike for every database.
func answer(t *testing.T, q querier, query string) string {
	t.Helper()
	var rows []string
	err := dump(t.Context(), q, query, func([]string) error { return nil }, func(row []any) error {
		rows = append(rows, strings.TrimSpace(fmt.Sprintln(row...)))
		return nil
	})
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return strings.Join(rows, "; ")
}

// fillNovember gives a hall a few games of each sort in November 2026.
func fillNovember(t *testing.T, s *Store) {
	ctx := t.Context()
	setClock(s, inPrague("2026-10-20 12:00:00"))
	jana, karel := newMember(t, s, "Jana"), newMember(t, s, "Karel")
	check(t, s.SetProfile(ctx, jana.ID, Profile{Country: "CZ"}))
	setClock(s, inPrague("2026-11-01 00:30:00")) // still October in UTC
	olga := newMember(t, s, "Olga")
	bot, err := s.CreateAccount(ctx, NewAccount{kind: Bot, Nick: "Robot"})
	check(t, err)
	night, noon := inPrague("2026-11-01 00:45:00"), inPrague("2026-11-17 12:00:00")
	games := []Game{
		wonGame(jana, karel, night), wonGame(karel, jana, noon), wonGame(jana, olga, noon),
		wonGame(olga, karel, noon), wonGame(olga, bot, noon), wonGame(olga, jana, noon),
	}
	for i := range games {
		games[i].Code = fmt.Sprint("g", i)
	}
	games[0].Moves = append(games[0].Moves, "pass", "a5")
	games[1].Game, games[1].Black, games[1].End, games[1].Moves = "renju", 1, "time", games[0].Moves[:10]
	games[1].Class.Ladder = "renju"
	games[2].Result, games[2].End, games[2].Event, games[2].Moves = "draw", "agreement", 7, games[0].Moves[:1]
	games[4].Rated = false
	games[5].Rated, games[5].Result, games[5].End = false, "", "abort"
	commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: games})
	setClock(s, noon.Add(time.Hour))
	check(t, s.SetAnnulled(ctx, 0, "g3", true, ""))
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
	eachDatabase(t, func(t *testing.T, s *Store) {
		fillNovember(t, s)
		for i, query := range queries {
			if got := answer(t, s.db, query); got != want[i] {
				t.Errorf("%s\ngot  %s\nwant %s", query, got, want[i])
			}
		}
		got := answer(t, s.db, `SELECT ladder_month, rated, annulled, against_program, event_id, result FROM stats_games ORDER BY code IS NULL, code, against_program DESC`)
		if got != "2026-10 1 0 0 <nil> black; 2026-11 1 0 0 <nil> black; 2026-11 1 0 0 7 draw; "+
			"2026-11 1 1 0 <nil> black; 2026-11 0 0 1 <nil> black; 2026-11 0 0 0 <nil> <nil>" {
			t.Errorf("games: %s", got)
		}
		lastMonth := regexp.MustCompile("(?im)^\\| " + s.sql.name + ".* \\| `(.*)` \\|$").FindStringSubmatch(manual)[1]
		if got := answer(t, s.db, strings.ReplaceAll(queries[0], "'2026-11'", "COALESCE('2026-11', "+lastMonth+")")); got != want[0] {
			t.Errorf("with %s: %s", lastMonth, got)
		}
		if days, err := s.Days(t.Context(), 17); err != nil || days[0] != (Day{days[0].Date, 1, 1, 2, 1}) || days[1].Games != 0 || days[16].Games != 3 {
			t.Errorf("%+v, %v", days, err)
		}
	})
}

func TestTheViewsHaveTheManualsColumns(t *testing.T) {
	documented := regexp.MustCompile("(?m)^\\| `(stats_\\w+)` \\| .* \\| `(.*)` \\|$").FindAllStringSubmatch(statisticsManual(t), -1)
	if len(documented) != 8 {
		t.Fatalf("the manual lists %d views", len(documented))
	}
	eachDatabase(t, func(t *testing.T, s *Store) {
		for _, view := range documented {
			check(t, s.ReadView(t.Context(), view[1], func(columns []string) error {
				if got := strings.Join(columns, "`, `"); got != view[2] {
					t.Errorf("%s has %s", view[1], got)
				}
				return nil
			}, func([]any) error { return nil }))
		}
		if err := s.ReadView(t.Context(), "accounts", nil, nil); !errors.Is(err, ErrNotFound) {
			t.Errorf("a table as a view: %v", err)
		}
	})
}

func TestTheManualsGrantOpensTheViewsAndNothingElse(t *testing.T) {
	for _, kind := range databaseKinds[1:] {
		t.Run(kind, func(t *testing.T) {
			s, user := emptyStore(t, kind), "stats"+rand.Text()[:8]
			settings, err := parseDSN(s.config.DSN)
			check(t, err)
			here := strings.NewReplacer("herna.", settings.DBName+".", "'stats'", "'"+user+"'")
			for _, statement := range statementsIn(statisticsManual(t), "mysql") {
				_, err := s.db.ExecContext(t.Context(), here.Replace(statement))
				check(t, err)
			}
			defer func() { check(t, s.exec(t.Context(), "DROP USER "+user)) }()
			settings.User, settings.Passwd = user, "choose a password"
			reader, err := mysqlPool(settings, "", 1)
			check(t, err)
			defer reader.Close()

			views, err := s.Views(t.Context())
			check(t, err)
			if visible, err := queryValues[string](t.Context(), reader, "SHOW TABLES"); err != nil || !slices.Equal(visible, views) {
				t.Errorf("it sees %v, %v; the views are %v", visible, err, views)
			}
			for _, view := range views {
				answer(t, reader, "SELECT * FROM "+view)
			}
			if _, err := reader.ExecContext(t.Context(), "UPDATE stats_players SET nick = 'x'"); err == nil {
				t.Error("it can write")
			}
		})
	}
}
