// Package collector keeps Go's garbage collector out of the way of a busy process.
//
// Left alone, the runtime starts a collection as late as it dares, and makes whoever
// allocates meanwhile help to finish it: with a large heap, for longer than a move may
// take. One that starts far short of the runtime's limit needs no help.
package collector

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// runway is how far the runtime's limit lies beyond ours, in percent of the live heap.
	runway = 170
	// leastGarbage leaves a small heap to the runtime, which collects it too quickly to matter.
	leastGarbage = 64 << 20
	lookEvery    = 100 * time.Millisecond
)

// Run starts a collection whenever the heap has grown by so many percent over what
// was live, until ctx ends. It does nothing for an operator who has set GOGC.
func Run(ctx context.Context, growth int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(growth + runway)
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		metrics.Read(heap)
		live, used := float64(heap[0].Value.Uint64()), float64(heap[1].Value.Uint64())
		if used-live > max(leastGarbage, live*float64(growth)/100) {
			runtime.GC()
		}
	}
}
