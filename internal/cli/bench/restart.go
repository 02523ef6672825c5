package bench

import (
	"context"
	"sync"
	"time"
)

// stormPatience is how long the players get to come back.
const stormPatience = 60 * time.Second

// Restart is what came of killing the hall under its players and starting it again.
type Restart struct {
	Players      int     `json:"players"`
	Back         int     `json:"back"`    // greeted, and holding their game's snapshot
	ReadySeconds float64 `json:"ready_s"` // from the new process's launch, like the next
	BackSeconds  float64 `json:"all_back_s"`
	MissingMoves int     `json:"missing_moves"`
	RSSMiB       float64 `json:"server_rss_mb"`
}

type storm struct {
	mu      sync.Mutex
	back    map[seat]bool
	missing map[*match]int
	last    time.Time
}

type seat struct {
	game *match
	side int
}

// welcomeBack follows every hello, and does nothing after the first.
func (g *match) welcomeBack(side int) {
	g.mu.Lock()
	seated := g.table != 0
	g.mu.Unlock()
	if !seated {
		return
	}
	s := g.crowd.storm.Load()
	if s == nil {
		g.findPlace(side, nil)
		return
	}
	g.findPlace(side, func(missing int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.back[seat{g, side}], s.last = true, time.Now()
		s.missing[g] = max(s.missing[g], missing)
	})
}

func (s *storm) returned() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.back)
}

func (c *crowd) restartHall(ctx context.Context) (*Restart, error) {
	s := &storm{back: map[seat]bool{}, missing: map[*match]int{}}
	c.storm.Store(s)
	result := &Restart{Players: 2 * len(c.games)}
	bar := c.plan.Progress("restarting", result.Players)
	defer bar.Close()

	c.hall.process.Kill()
	began := time.Now()
	if err := c.hall.process.Start(ctx); err != nil {
		return nil, err
	}
	result.ReadySeconds = rounded(time.Since(began).Seconds())
	err := await(ctx, stormPatience, func() bool {
		_ = bar.Set(s.returned())
		return s.returned() == result.Players
	})

	s.mu.Lock()
	defer s.mu.Unlock()
	if result.Back = len(s.back); result.Back == result.Players {
		result.BackSeconds = rounded(s.last.Sub(began).Seconds())
	}
	for _, missing := range s.missing {
		result.MissingMoves += missing
	}
	result.RSSMiB = residentMiB(c.hall.process.Pid())
	return result, err
}
