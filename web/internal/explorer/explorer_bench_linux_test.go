package explorer

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/cli/gameimport"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

var (
	benchGames = flag.Int("explorer-games", 500_000, "games to generate")
	benchData  = flag.String("explorer-data", "", "a folder to keep the SQLite database in between runs")
	benchDB    = flag.String("explorer-db", "", "a MySQL database to use in place of SQLite, and to keep")
)

const benchParts = 4

// BenchmarkExplorer imports generated games, unless the database has them from an earlier run, and times questions
// through the site. All are of one game, so that its empty board is the worst case.
func BenchmarkExplorer(b *testing.B) {
	s := storetest.Open(b, store.Config{DSN: *benchDB, Dir: cmp.Or(*benchData, b.TempDir())})
	collections, err := index.Collections(b.Context(), s)
	sitetest.Check(b, err)
	for part := len(collections); part < benchParts; part++ {
		benchImport(b, s, part)
	}
	site, err := kit.NewSite(kit.Settings{Store: s, Log: zerolog.Nop(), Rooms: []kit.Room{{Name: "main"}}, LimitFactor: 1000})
	sitetest.Check(b, err)
	Mount(site)
	for _, kind := range []struct {
		name            string
		fewest, most    int // moves
		filtered, named bool
	}{
		{"empty", 0, 0, false, false}, {"empty-filtered", 0, 0, true, false}, {"empty-player", 0, 0, true, true},
		{"opening", 1, 6, false, false}, {"opening-filtered", 1, 6, true, false}, {"opening-player", 1, 6, false, true}, {"deep", 7, 60, false, false},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var took []time.Duration
			random, before := rand.New(rand.NewPCG(1, 1)), processorTime()
			for b.Loop() {
				moves, _ := generated(random.IntN(*benchGames))
				path := "/api/v1/explorer?game=gomoku&moves=" + strings.Join(moves[:min(len(moves), kind.fewest+random.IntN(kind.most-kind.fewest+1))], ",")
				if kind.filtered {
					path += fmt.Sprintf("&opening=%s&rating=%d", generatedOpenings[random.IntN(len(generatedOpenings))], 1200+random.IntN(800))
				}
				if kind.named {
					path += fmt.Sprint("&player=Player+", skewed(random, generatedPlayers))
				}
				answer, begun := httptest.NewRecorder(), time.Now()
				site.ServeHTTP(answer, httptest.NewRequestWithContext(b.Context(), http.MethodGet, path, nil))
				took = append(took, time.Since(begun))
				if answer.Code != http.StatusOK || !kind.filtered && !kind.named && strings.HasPrefix(answer.Body.String(), `{"total":0,`) {
					b.Fatalf("%s: %d %s", path, answer.Code, answer.Body)
				}
			}
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((processorTime()-before).Seconds()*1000/float64(len(took)), "cpu-ms/op")
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// benchImport loads a part of the games from a file, with a rating of its own.
func benchImport(b *testing.B, s *store.Store, part int) {
	games := *benchGames / benchParts
	file, err := os.Create(filepath.Join(b.TempDir(), "games.txt"))
	sitetest.Check(b, err)
	sitetest.Check(b, writeGenerated(file, part*games, (part+1)*games))
	_, err = file.Seek(0, io.SeekStart)
	sitetest.Check(b, err)
	begun, before := time.Now(), processorTime()
	run := gameimport.New(s, gameimport.Options{Collection: fmt.Sprint("part ", part), Rating: 1400 + 200*part}, io.Discard)
	sitetest.Check(b, run.Load(b.Context(), gameimport.File{Reader: file, Name: "games.txt"}))
	sitetest.Check(b, cmp.Or(run.Finish(b.Context()), run.Close(b.Context()), run.Err(), file.Close()))
	var usage syscall.Rusage
	sitetest.Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	fmt.Printf("Part %d: %d games added, %.0f a second, or %.0f a second of processor time, in at most %d MB.\n",
		part+1, run.Added, float64(games)/time.Since(begun).Seconds(), float64(games)/(processorTime()-before).Seconds(), usage.Maxrss/1024)
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // its arguments are valid
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
