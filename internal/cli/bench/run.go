package bench

import (
	"context"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Plan says what the players do.
type Plan struct {
	Games      int
	MoveEvery  time.Duration // in each game; with FindLimit, where the search begins
	WarmUp     time.Duration
	Duration   time.Duration // with FindLimit, of each step
	Spectators int           // at the first game
	Browsing   int           // people who sit in the lobby
	Rated      bool
	NoLobby    bool // nobody enters the XMPP room
	FindLimit  bool
	Floor      bool // measure the floor first, on the same servers
	Restart    bool // at the end, kill the hall and time the players' return

	// Progress gives a bar for each stage.
	Progress func(doing string, total int) *progressbar.ProgressBar
}

// Result is what was measured on one set-up. With Plan.FindLimit its Figures
// are those of the highest rate that was carried.
type Result struct {
	XMPP      string `json:"xmpp,omitempty"`
	Database  string `json:"database,omitempty"`
	Transport string `json:"transport"`
	Games     int    `json:"games"`
	Figures
	RSSMiB     *float64  `json:"server_rss_mb"` // the peak; null for a hall that was already running
	FirstError string    `json:"first_error,omitempty"`
	Steps      []Figures `json:"steps,omitempty"`
	Half       *Figures  `json:"at_half_floor,omitempty"` // at half the floor's highest rate
	Restart    *Restart  `json:"restart,omitempty"`
	Floor      *Result   `json:"floor,omitempty"`
}

// Run starts a set-up, measures it and takes it down.
func Run(ctx context.Context, setup Setup, plan Plan) (*Result, error) {
	s, err := startServers(ctx, setup)
	if err != nil {
		return nil, err
	}
	defer s.close()
	var floor *Result
	if plan.Floor {
		bare := plan
		bare.Spectators, bare.Browsing, bare.Restart = 0, 0, false
		if floor, err = s.measure(ctx, FloorCommand, bare, nil); err != nil {
			return nil, err
		}
	}
	return s.measure(ctx, "serve", plan, floor)
}

func (s *servers) measure(ctx context.Context, command string, plan Plan, floor *Result) (*Result, error) {
	hall, err := s.start(ctx, command)
	if err != nil {
		return nil, err
	}
	defer hall.stop()
	c, err := gather(ctx, hall, plan)
	if err != nil {
		return nil, err
	}
	defer c.leave()

	result := &Result{Transport: string(s.Transport), Games: plan.Games, Floor: floor}
	if plan.FindLimit {
		err = c.search(ctx, result)
	} else {
		result.Figures, err = c.play(ctx, plan.MoveEvery, plan.WarmUp, plan.Duration)
	}
	if first := c.firstError.Load(); first != nil {
		result.FirstError = (*first).Error()
	}
	if hall.process != nil {
		result.XMPP, result.Database, result.RSSMiB = s.XMPP, s.Database, new(residentMiB(hall.process.Pid()))
	}
	if err == nil && plan.Restart {
		result.Restart, err = c.restartHall(ctx)
	}
	return result, err
}

func (c *crowd) search(ctx context.Context, result *Result) (err error) {
	warmUp := c.plan.WarmUp
	try := func(rate float64) (Figures, error) {
		defer func() { warmUp = min(warmUp, time.Second/2) }() // later steps only change the pace
		return c.play(ctx, time.Duration(float64(len(c.games))/rate*float64(time.Second)), warmUp, c.plan.Duration)
	}
	first := float64(len(c.games)) / c.plan.MoveEvery.Seconds()
	if result.Floor != nil {
		first = result.Floor.Offered / 2 * limitStride
	}
	if result.Figures, result.Steps, err = findLimit(first, try); err != nil {
		return err
	}
	floor := result.Floor
	if c.hall.isFloor {
		floor = result
	}
	if floor != nil {
		result.Half = new(Figures)
		*result.Half, err = try(floor.Offered / 2)
	}
	return err
}
