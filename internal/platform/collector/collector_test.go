package collector_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"testing"
	"testing/synctest"
	"time"

	"github.com/herna-hall/herna/internal/platform/collector"
)

var garbage []byte

// collections counts those that follow so many MiB of garbage beside 100 MiB that are live.
func collections(t *testing.T, mebibytes int) (early, byRuntime uint32) {
	t.Helper()
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	live := make([]byte, 100<<20)
	defer runtime.KeepAlive(live)
	var before, after runtime.MemStats
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go collector.Run(ctx, 90)
		synctest.Wait()
		runtime.GC()
		runtime.ReadMemStats(&before)
		for range mebibytes {
			garbage = make([]byte, 1<<20)
		}
		time.Sleep(time.Second)
		runtime.ReadMemStats(&after)
	})
	early = after.NumForcedGC - before.NumForcedGC
	return early, after.NumGC - before.NumGC - early
}

func TestACollectionStartsAtItsGrowthAndBeforeTheRuntimeWould(t *testing.T) {
	t.Setenv("GOGC", "")
	for mebibytes, want := range map[int]uint32{80: 0, 120: 1} {
		if early, byRuntime := collections(t, mebibytes); early != want || byRuntime != 0 {
			t.Errorf("after %d MiB: %d early collections and %d by the runtime, want %d and 0", mebibytes, early, byRuntime, want)
		}
	}
}

func TestAnOperatorsGOGCIsLeftAlone(t *testing.T) {
	t.Setenv("GOGC", "100")
	if early, byRuntime := collections(t, 120); early != 0 || byRuntime == 0 {
		t.Errorf("%d early collections and %d by the runtime", early, byRuntime)
	}
}
