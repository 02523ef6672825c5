package backups

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
)

var (
	benchGames = flag.Int("games", 50_000, "games in the generated hall, which has a tenth as many players")
	benchKeep  = flag.String("keep", "", "a folder to keep the generated hall's backup in between runs")
)

// BenchmarkRestore restores a generated hall into an empty database, and then backs that up.
func BenchmarkRestore(b *testing.B) {
	original := generatedBackup(b)
	for _, kind := range dbtest.Kinds {
		b.Run(kind, func(b *testing.B) {
			empty := func() store.Config { return store.Config{Dir: b.TempDir()} }
			if kind != "sqlite" {
				server := testenv.NewDatabaseServer(b, scratch.DatabaseKind(kind))
				empty = func() store.Config {
					dsn, err := server.Fresh(b.Context())
					testenv.Check(b, err)
					return store.Config{DSN: dsn}
				}
			}
			var restoring, saving time.Duration
			for b.Loop() {
				config, copied := empty(), filepath.Join(b.TempDir(), "hall.backup")
				restoring += timed(b, func(ctx context.Context) error { return restoreFile(ctx, config, original) })
				saving += timed(b, func(ctx context.Context) error { return Save(ctx, config, copied, nil) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(saving.Seconds()/float64(b.N), "backup-s")
			b.ReportMetric(restoring.Seconds()/float64(b.N), "restore-s")
			b.ReportMetric(restoring.Seconds()/saving.Seconds(), "ratio")
		})
	}
}

func generatedBackup(b *testing.B) string {
	path := filepath.Join(cmp.Or(*benchKeep, b.TempDir()), fmt.Sprintf("%d-games.backup", *benchGames))
	if _, err := os.Stat(path); err != nil {
		config := store.Config{Dir: b.TempDir()}
		history := storetest.History{Players: *benchGames / 10, Games: *benchGames, From: time.Now().AddDate(-3, 0, 0), To: time.Now()}
		testenv.Check(b, history.Write(b.Context(), config))
		testenv.Check(b, Save(b.Context(), config, path, nil))
	}
	return path
}

func restoreFile(ctx context.Context, config store.Config, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return Restore(ctx, config, file, RestoreOptions{})
}

func timed(b *testing.B, do func(context.Context) error) time.Duration {
	began := time.Now()
	testenv.Check(b, do(b.Context()))
	return time.Since(began)
}
