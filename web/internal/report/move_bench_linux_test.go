package report

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	testenv.Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMove gives the processor time of committing a rated game's moves, in a hall that makes
// no digests and in one that makes each at once, and that of the digests. The two take turns.
func BenchmarkMove(b *testing.B) {
	const log = "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 m9 n10"
	var plays [2]func(code string)
	var spent [3]time.Duration
	var moves int
	for hall := range plays {
		s := sitetest.NewStore(b)
		g := logged("", storetest.Member(b, s, "Ann"), storetest.Member(b, s, "Bob"), "gomoku", "none", log)
		lease, err := leases.Acquire(b.Context(), s, leases.Request{Room: "hall", TTL: time.Hour})
		testenv.Check(b, err)
		commit := func(batch leases.Batch) {
			_, err := lease.Commit(b.Context(), &batch)
			testenv.Check(b, err)
		}
		digestAll := digester(b, s)
		moves = len(g.Moves)
		plays[hall] = func(code string) {
			g.Code = code
			begun := processorTime(b)
			for _, line := range g.Actions {
				commit(leases.Batch{Actions: []leases.LoggedAction{{Game: code, Line: line}}})
			}
			commit(leases.Batch{Finished: []played.Game{g}})
			over := processorTime(b)
			if spent[hall] += over - begun; hall == 1 {
				digestAll()
				spent[2] += processorTime(b) - over
			}
		}
	}
	for i := 0; b.Loop(); i++ {
		plays[i%2](fmt.Sprint(i))
		plays[1-i%2](fmt.Sprint(i))
	}
	for i, name := range []string{"cpu-µs/move-alone", "cpu-µs/move-with-digests", "cpu-µs/move-digested"} {
		b.ReportMetric(float64(spent[i].Microseconds())/float64(b.N*moves), name)
	}
}
