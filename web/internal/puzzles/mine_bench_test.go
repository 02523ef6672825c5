package puzzles

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/platform/collector"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// garbage is left at each move, so that the collector runs as in a busy hall.
var garbage []byte

// BenchmarkMovesWhileMining times moves from when each is due until it is committed, in one process with the miner.
// It mines a game, and then rests as long, again and again, so that both kinds of move meet the same noise.
func BenchmarkMovesWhileMining(b *testing.B) {
	go collector.Run(b.Context(), 70)
	ctx, s := b.Context(), sitetest.NewStore(b)
	site, err := kit.NewSite(kit.Settings{Store: s, Log: zerolog.Nop(), Rooms: []kit.Room{{Name: "main"}}})
	sitetest.Check(b, err)
	room, err := leases.Acquire(ctx, s, leases.Request{Room: "main", TTL: time.Hour})
	sitetest.Check(b, err)
	moveUntil := func(over <-chan struct{}, took []time.Duration) []time.Duration {
		for {
			due := time.Now().Add(2 * time.Millisecond)
			select {
			case <-over:
				return took
			case <-time.After(time.Until(due)):
			}
			garbage = make([]byte, 32<<10)
			_, err := room.Commit(ctx, &leases.Batch{Actions: []leases.LoggedAction{{Game: "live", Line: game.Line{Text: "h8"}}}})
			sitetest.Check(b, err)
			took = append(took, time.Since(due))
		}
	}
	modules, shipped := withPuzzles(games.Any), map[*game.Module][]game.Puzzle{}
	for _, module := range modules {
		shipped[module], err = module.Puzzles.Shipped()
		sitetest.Check(b, err)
	}
	m := &miner{site: site, queue: puzzles.Queue{Store: s}}
	ann, bob := storetest.Member(b, s, "Ann"), storetest.Member(b, s, "Bob")
	var mining, resting []time.Duration
	var allocated uint64
	for i := 0; b.Loop(); i++ {
		module, g := modules[i%len(modules)], storetest.Won(fmt.Sprint(i), ann, bob)
		g.Rated, g.Actions = false, nil
		moves := shipped[module][i*37%len(shipped[module])].Moves
		storetest.SetLog(&g, game.Spec{Game: module.Name, Opening: "none"}, strings.ReplaceAll(strings.Join(moves, " "), " pass", ""))
		storetest.Finish(b, s, g)
		sitetest.Check(b, s.Exec(ctx, `DELETE FROM job_leases`)) // the miner's own rest

		begun, before, moved := time.Now(), allocatedSoFar(), len(mining)
		mined, done := context.WithCancel(ctx)
		go func() {
			defer done()
			if err := m.step(ctx); err != nil {
				b.Error(err)
			}
		}()
		mining = moveUntil(mined.Done(), mining)
		allocated += allocatedSoFar() - before - uint64((len(mining)-moved)*len(garbage))
		rested, cancel := context.WithTimeout(ctx, time.Since(begun))
		resting = moveUntil(rested.Done(), resting)
		cancel()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(allocated)/1e6/float64(b.N), "MB/game")
	for name, took := range map[string][]time.Duration{"mining": mining, "resting": resting} {
		slices.Sort(took)
		b.ReportMetric(float64(len(took)), "moves-"+name)
		b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms-"+name)
		b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms-"+name)
	}
}

func allocatedSoFar() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
