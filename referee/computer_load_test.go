package referee_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rules"
)

// BenchmarkMovesBesideTheComputer times ten pairs' moves through a real
// hall, in turn alone and beside 50 games at the top level whose players reply
// at once. Taking turns spreads any other load on the machine over both.
func BenchmarkMovesBesideTheComputer(b *testing.B) {
	const pairs, computerGames, movesInATurn = 10, 50, 60
	hall := testenv.NewHerna(b, scratch.HernaOptions{Flags: []string{"--limit-factor=100"}})
	guests := make([]*hallclient.Client, 2*pairs+computerGames)
	for i := range guests {
		var err error
		if guests[i], err = hallclient.Connect(b.Context(), hallclient.NewSite(hall.URL), hallclient.Options{Follow: true}); err != nil {
			b.Fatal(err)
		}
		defer guests[i].Close()
	}
	timeAll := func() []time.Duration {
		delays := make([][]time.Duration, pairs)
		var playing sync.WaitGroup
		for i := range delays {
			playing.Go(func() { delays[i] = timeMoves(b, guests[2*i], guests[2*i+1], movesInATurn) })
		}
		playing.Wait()
		return slices.Concat(delays...)
	}
	var alone, beside []time.Duration
	var replies atomic.Int64
	for b.Loop() {
		alone = append(alone, timeAll()...)
		ctx, stop := context.WithCancel(b.Context())
		var load sync.WaitGroup
		for _, guest := range guests[2*pairs:] {
			load.Go(func() {
				for ctx.Err() == nil {
					if err := playTheComputer(ctx, guest, &replies); err != nil && ctx.Err() == nil {
						b.Error(err)
						return
					}
				}
			})
		}
		time.Sleep(2 * time.Second) // for the games to leave the book
		beside = append(beside, timeAll()...)
		stop()
		load.Wait()
	}
	for name, delays := range map[string][]time.Duration{"alone": alone, "beside": beside} {
		slices.Sort(delays)
		b.ReportMetric(delays[len(delays)/2].Seconds()*1000, name+"-p50-ms")
		b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, name+"-p99-ms")
	}
	b.ReportMetric(float64(replies.Load()), "computer-moves")
}

// timeMoves plays stones that make no line, and times each until the opponent has it.
func timeMoves(b *testing.B, one, other *hallclient.Client, moves int) (delays []time.Duration) {
	b.Helper()
	ctx := b.Context()
	table, err := hallclient.StartGame(ctx, one, other, wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 10}})
	if table.Turn != one.Nick() {
		one, other = other, one
	}
	for i := 0; i < moves && err == nil; i++ {
		time.Sleep(30*time.Millisecond + rand.N(60*time.Millisecond))
		sent, step := time.Now(), table.Step
		one.Send(wire.Command{Op: "move", Table: table.Table, Step: &step, At: rules.Point{X: i % 15, Y: i / 15 * 2}.String()}, nil)
		table, err = other.WaitTable(ctx, table.Table, func(t wire.Table) bool { return t.Step > step })
		delays, one, other = append(delays, time.Since(sent)), other, one
	}
	for _, player := range []*hallclient.Client{one, other} {
		if err == nil {
			err = player.Do(ctx, wire.Command{Op: "leave", Table: table.Table}, nil)
		}
	}
	if err != nil {
		b.Error(err)
	}
	return delays
}

func playTheComputer(ctx context.Context, guest *hallclient.Client, replies *atomic.Int64) error {
	var table wire.Table
	lasting := context.WithoutCancel(ctx) // a table that was opened must be left
	if err := guest.Do(lasting, map[string]any{"op": "computer", "game": "gomoku", "level": game.Levels, "side": "black"}, &table); err != nil {
		return err
	}
	defer func(number int) { _ = guest.Do(lasting, wire.Command{Op: "leave", Table: number}, nil) }(table.Table)
	mind := engine.New(0, uint64(table.Table))
	g, err := rules.New(rules.Gomoku, rules.NoOpening)
	for err == nil && table.Status == "playing" {
		for _, move := range table.Moves[len(g.Moves()):] {
			action, _ := rules.ParseAction(move, g.Size()) // the referee has accepted it
			_ = g.Apply(action)
		}
		step := table.Step
		if err = guest.Move(ctx, table, mind.Decide(ctx, g, engine.Effort{Level: 3}).String()); err == nil {
			table, err = guest.WaitTable(ctx, table.Table, func(t wire.Table) bool { return t.Step > step+1 || t.Status == "over" })
		}
		if err == nil {
			replies.Add(1)
		}
	}
	return err
}
