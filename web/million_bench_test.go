package web

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

var (
	historyDB      = flag.String("history-db", "", "a MySQL database to keep the generated hall in between runs; a scratch server's if empty")
	historyPlayers = flag.Int("history-players", 100_000, "players in the generated hall")
	historyGames   = flag.Int("history-games", 1_000_000, "games in the generated hall")
)

// The pages that a player can open. {player} and {rival} are drawn as often as they play, so
// veterans weigh heavily, and {busiest} is the worst case.
var playerPages = []string{
	"/", "/play", "/news", "/events", "/leagues", "/forum", "/mail", "/contacts", "/account", "/rules/renju", "/analysis",
	"/ladders", "/ladders/overall?page={page}", "/ladders/monthly?month={month}", "/ladders/renju?q={prefix}",
	"/players/{player}", "/players/{player}/games", "/players/{player}/games?result=won&game=renju",
	"/players/{player}/games?opponent={rival}", "/players/{player}/opponents", "/players/{player}/opponents?sort=rating",
	"/players/{player}/events", "/games/{game}", "/api/v1/players/{player}", "/api/v1/games",
	"/players/{busiest}", "/players/{busiest}/games", "/players/{busiest}/opponents",
}

// BenchmarkLargeHall times pages, and the queries of docs/statistics.md, on three years of generated games in MySQL.
func BenchmarkLargeHall(b *testing.B) {
	history := storetest.History{Players: *historyPlayers, Games: *historyGames, From: time.Now().AddDate(-3, 0, 0), To: time.Now()}
	dsn := *historyDB
	if dsn == "" {
		server, err := scratch.StartDatabaseServer(b.Context(), scratch.MySQL,
			"--innodb-buffer-pool-size=4G", "--innodb-redo-log-capacity=2G", "--innodb-flush-log-at-trx-commit=0")
		testenv.Check(b, err)
		defer server.Close()
		dsn, err = server.Fresh(b.Context())
		check(b, err)
	}
	db := storetest.Open(b, store.Config{DSN: dsn})
	if _, err := users.ByNick(b.Context(), db, storetest.Nick(0)); errors.Is(err, store.ErrNotFound) {
		history.Progress = func(games int) { fmt.Fprintf(os.Stderr, "\r%d games generated ", games) }
		check(b, history.Write(b.Context(), store.Config{DSN: dsn, Zone: db.Zone()}))
	}
	b.Run("pages", func(b *testing.B) { timePages(b, db, history) })
	b.Run("queries", func(b *testing.B) { timeQueries(b, dsn, (db.Month() - 1).String()) })
}

func timePages(b *testing.B, db *store.Store, history storetest.History) {
	server, err := New(Config{
		Store: db, Log: zerolog.New(os.Stderr), Rooms: []Room{{Name: "main", JID: "main@rooms.test"}}, BOSHURL: "/bosh", LimitFactor: 1000,
	})
	check(b, err)
	reader, err := users.ByNick(b.Context(), db, storetest.Nick(1))
	check(b, err)
	random := rand.New(rand.NewPCG(3, 4))
	for _, page := range playerPages {
		b.Run(strings.ReplaceAll(page, "/", "|"), func(b *testing.B) {
			browser := (&sitetest.Hall{Store: db, Handler: server, T: b}).LogIn(reader)
			var times []time.Duration
			for b.Loop() {
				player := storetest.Nick(history.PickPlayer(random))
				path := strings.NewReplacer(
					"{player}", player, "{prefix}", player[:1+random.IntN(4)], "{rival}", storetest.Nick(history.PickPlayer(random)),
					"{busiest}", storetest.Nick(0), "{game}", storetest.Code(random.IntN(history.Games)),
					"{page}", strconv.Itoa(1+random.IntN(history.Players/50+1)), "{month}", (db.Month() - 1).String(),
				).Replace(page)
				began := time.Now()
				browser.Get(path).Want(http.StatusOK)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

func timeQueries(b *testing.B, dsn, month string) {
	manual, err := os.ReadFile("../docs/statistics.md")
	check(b, err)
	db, err := sql.Open("mysql", dsn)
	check(b, err)
	defer db.Close()
	_, block, _ := strings.Cut(string(manual), "```sql\n")
	block, _, _ = strings.Cut(block, ";\n```")
	for query := range strings.SplitSeq(strings.NewReplacer("2026-11", month, "Jana", storetest.Nick(0)).Replace(block), ";\n") {
		title, _, _ := strings.Cut(strings.TrimLeft(query, "\n- "), "\n")
		b.Run(title, func(b *testing.B) {
			var slowest time.Duration
			for began := time.Now(); b.Loop(); began = time.Now() {
				_, err := db.ExecContext(b.Context(), query) // which reads the rows, and drops them
				check(b, err)
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slowest.Seconds(), "slowest-s")
		})
	}
}
