//go:build unix

package pairing

import (
	"fmt"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"
)

// processorTime, unlike elapsed time, leaves out the waits on a busy machine.
func processorTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// An odd field is the harder case, because of the bye.
func BenchmarkSwiss(b *testing.B) {
	for _, size := range []int{1000, 1001} {
		random := rand.New(rand.NewPCG(1, 3))
		players := numbered(size)
		var history []Game
		for round := 1; round <= 11; round++ {
			b.Run(fmt.Sprintf("players=%d/round=%d", size, round), func(b *testing.B) {
				before := processorTime(b)
				for b.Loop() {
					Swiss(players, history)
				}
				b.ReportMetric((processorTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
			})
			pairs, _ := Swiss(players, history)
			history = append(history, playRound(random, round, pairs)...)
		}
	}
}
