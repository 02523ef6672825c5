package store

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// BenchmarkCrowd admits 10,000 new guests at once, while a referee commits a move every 2 ms.
func BenchmarkCrowd(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { admitCrowd(b, Config{Dir: b.TempDir()}) })
	b.Run("mariadb", func(b *testing.B) {
		dsn, err := testenv.NewDatabaseServer(b, testenv.MariaDB).Fresh(b.Context())
		check(b, err)
		admitCrowd(b, Config{DSN: dsn})
	})
}

func admitCrowd(b *testing.B, config Config) {
	s, err := Open(b.Context(), config)
	check(b, err)
	defer s.Close()
	lease, err := s.AcquireLease(b.Context(), LeaseRequest{Room: "hall", TTL: time.Hour})
	check(b, err)
	var commits []time.Duration
	for b.Loop() {
		admitted := make(chan error, 1)
		go func() { admitted <- admitGuests(b, lease, 10_000) }()
		for len(admitted) == 0 {
			began := time.Now()
			_, err := lease.Commit(b.Context(), &Batch{Actions: []LoggedAction{{"game", game.Line{Text: "h8"}}}})
			check(b, err)
			commits = append(commits, time.Since(began))
			time.Sleep(2 * time.Millisecond)
		}
		check(b, <-admitted)
	}
	slices.Sort(commits)
	b.ReportMetric(commits[len(commits)/2].Seconds()*1000, "commit-p50-ms")
	b.ReportMetric(commits[len(commits)*99/100].Seconds()*1000, "commit-p99-ms")
}

func admitGuests(b *testing.B, lease *Lease, guests int) error {
	var browsers errgroup.Group
	tokens := make([]string, guests)
	for i := range tokens {
		browsers.Go(func() error {
			session, err := lease.store.StartGuest(b.Context(), "en", "192.0.2.1")
			if err == nil {
				tokens[i], err = lease.store.IssueToken(b.Context(), session.ID, "hall")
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
