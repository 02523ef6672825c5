package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// catchUp is how long after a run a move may still wait for its turn.
	catchUp = 2 * time.Second
	// lossAfter is how long after that a move in flight may take before it counts as lost.
	lossAfter = 15 * time.Second
)

// Figures describe one stretch of play at one rate.
type Figures struct {
	Offered    float64 `json:"offered_per_s"`
	MovesPerS  float64 `json:"moves_per_s"`
	P50        float64 `json:"p50_ms"`
	P99        float64 `json:"p99_ms"`
	P999       float64 `json:"p999_ms"`
	Max        float64 `json:"max_ms"`
	Moves      int     `json:"moves"`
	Lost       int     `json:"lost"`   // sent, and never seen by the opponent
	Unsent     int     `json:"unsent"` // still waiting behind a late move when the run ended
	Errors     int64   `json:"errors"` // refusals and lost connections
	Finished   int64   `json:"games_finished"`
	LobbyNews  int64   `json:"lobby_messages"`
	LobbyPages int64   `json:"lobby_pages,omitempty"`

	WatchedP99    float64 `json:"watched_p99_ms,omitempty"` // for the players of the watched game
	SpectatorP99  float64 `json:"spectator_p99_ms,omitempty"`
	SpectatorSeen int64   `json:"spectator_moves,omitempty"`

	// Percentages of one core.
	HallCPU      float64 `json:"server_cpu_percent"`
	XMPPCPU      float64 `json:"xmpp_cpu_percent,omitempty"`
	DatabaseCPU  float64 `json:"database_cpu_percent,omitempty"`
	GeneratorCPU float64 `json:"generator_cpu_percent"`
}

// play has every game make a move each interval, for warmUp unmeasured and then for duration.
func (c *crowd) play(ctx context.Context, interval, warmUp, duration time.Duration) (Figures, error) {
	offered := float64(len(c.games)) / interval.Seconds()
	const barSteps = 50
	bar := c.plan.Progress(fmt.Sprintf("%.0f moves a second", offered), barSteps)
	defer bar.Close()

	// Games keep their own time, so moves bunch by chance as they do among people.
	offsets := make([]time.Duration, len(c.games))
	for i := range offsets {
		offsets[i] = rand.N(interval)
	}
	slices.Sort(offsets)

	t, origin := newTally(), time.Now()
	began, ends := origin.Add(warmUp), origin.Add(warmUp+duration)
	errorsBefore := c.errors.Load()
	before := make(chan reading, 1)
	defer time.AfterFunc(warmUp, func() { before <- c.read() }).Stop()
	for n, shown := 0, 0; ; n++ {
		round, i := n/len(c.games), n%len(c.games)
		move := due{at: origin.Add(time.Duration(round)*interval + offsets[i])}
		if err := sleepUntil(ctx, move.at, ends); err != nil {
			return Figures{}, err
		}
		if !move.at.Before(ends) {
			break
		}
		if !move.at.Before(began) {
			move.tally = t
		}
		c.games[i].schedule(move)
		if step := int(barSteps * move.at.Sub(origin) / ends.Sub(origin)); step > shown {
			shown, _ = step, bar.Set(step)
		}
	}
	figures := c.read().since(<-before)
	if err := c.settle(ctx); err != nil {
		return Figures{}, err
	}
	figures.Offered, figures.Errors = rounded(offered), c.errors.Load()-errorsBefore
	t.update(func() {
		figures.MovesPerS = rounded(float64(t.delivered) / max(duration, t.last.Sub(began)).Seconds())
		figures.P50, figures.P99 = percentile(t.all, 50), percentile(t.all, 99)
		figures.P999, figures.Max = percentile(t.all, 99.9), percentile(t.all, 100)
		figures.Moves, figures.Lost, figures.Unsent = t.delivered, t.lost, t.unsent
		figures.WatchedP99 = percentile(t.watched, 99)
		figures.SpectatorP99, figures.SpectatorSeen = percentile(t.spectated, 99), t.spectated.TotalCount()
	})
	return figures, nil
}

// settle waits for the moves that are due to arrive, and gives up on the rest.
func (c *crowd) settle(ctx context.Context) error {
	idle := func() bool { return !slices.ContainsFunc(c.games, func(g *match) bool { return !g.idle() }) }
	for _, patience := range []time.Duration{catchUp, lossAfter} {
		if err := await(ctx, patience, idle); err != nil {
			return err
		}
		for _, g := range c.games {
			g.giveUp(time.Now(), patience == lossAfter)
		}
	}
	if c.plan.Spectators > 0 {
		return await(ctx, catchUp, func() bool { return false }) // they are served last
	}
	return nil
}

// reading is the state of the counters at one moment.
type reading struct {
	at                              time.Time
	cpu                             cpuUse
	finished, lobbyNews, lobbyPages int64
}

func (c *crowd) read() reading {
	return reading{time.Now(), c.hall.cpu(), c.finished.Load(), c.lobbyNews.Load(), c.lobbyPages.Load()}
}

func (r reading) since(before reading) Figures {
	percent := func(used time.Duration) float64 { return rounded(100 * used.Seconds() / r.at.Sub(before.at).Seconds()) }
	return Figures{
		Finished: r.finished - before.finished, LobbyNews: r.lobbyNews - before.lobbyNews, LobbyPages: r.lobbyPages - before.lobbyPages,
		HallCPU: percent(r.cpu.hall - before.cpu.hall), XMPPCPU: percent(r.cpu.xmpp - before.cpu.xmpp),
		DatabaseCPU: percent(r.cpu.database - before.cpu.database), GeneratorCPU: percent(r.cpu.generator - before.cpu.generator),
	}
}

// sleepUntil waits for the earlier of two moments.
func sleepUntil(ctx context.Context, one, other time.Time) error {
	for ctx.Err() == nil {
		left := min(time.Until(one), time.Until(other))
		if left <= 0 {
			break
		}
		time.Sleep(min(left, 100*time.Millisecond))
	}
	return ctx.Err()
}

// await returns once done holds or patience has run out. Only ctx makes it fail.
func await(ctx context.Context, patience time.Duration, done func() bool) error {
	for deadline := time.Now().Add(patience); ctx.Err() == nil && !done() && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	return ctx.Err()
}
