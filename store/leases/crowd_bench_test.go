package leases_test

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/users"
)

// BenchmarkCrowd admits 10,000 new guests at once, while a referee commits a move every 2 ms.
func BenchmarkCrowd(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { admitCrowd(b, store.Config{Dir: b.TempDir()}) })
	b.Run("mariadb", func(b *testing.B) {
		dsn, err := testenv.NewDatabaseServer(b, scratch.MariaDB).Fresh(b.Context())
		testenv.Check(b, err)
		admitCrowd(b, store.Config{DSN: dsn})
	})
}

func admitCrowd(b *testing.B, config store.Config) {
	s, err := store.Open(b.Context(), config)
	testenv.Check(b, err)
	defer s.Close()
	lease, err := leases.Acquire(b.Context(), s, leases.Request{Room: "hall", TTL: time.Hour})
	testenv.Check(b, err)
	var commits []time.Duration
	for b.Loop() {
		admitted := make(chan error, 1)
		go func() { admitted <- admitGuests(b, s, lease, 10_000) }()
		for len(admitted) == 0 {
			began := time.Now()
			_, err := lease.Commit(b.Context(), &leases.Batch{Actions: []leases.LoggedAction{{Game: "game", Line: game.Line{Text: "h8"}}}})
			testenv.Check(b, err)
			commits = append(commits, time.Since(began))
			time.Sleep(2 * time.Millisecond)
		}
		testenv.Check(b, <-admitted)
	}
	slices.Sort(commits)
	b.ReportMetric(commits[len(commits)/2].Seconds()*1000, "commit-p50-ms")
	b.ReportMetric(commits[len(commits)*99/100].Seconds()*1000, "commit-p99-ms")
}

func admitGuests(b *testing.B, s *store.Store, lease *leases.Lease, guests int) error {
	var browsers errgroup.Group
	tokens := make([]string, guests)
	for i := range tokens {
		browsers.Go(func() error {
			session, err := users.StartGuest(b.Context(), s, "en", "192.0.2.1")
			if err == nil {
				tokens[i], err = users.IssueToken(b.Context(), s, session.ID, "hall")
			}
			return err
		})
	}
	if err := browsers.Wait(); err != nil {
		return err
	}
	admitted, err := lease.Redeem(b.Context(), tokens)
	if len(admitted) != guests {
		b.Errorf("%d admitted", len(admitted))
	}
	return err
}
