package table

import (
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// Lag credit follows lichess: each action earns some quota, and network delay
// is forgiven only out of that.
const (
	startingGains = 3
	heldGains     = 7
	maxFlagGrace  = 2 * time.Second
)

// clock holds both seats' time. It runs for one seat from since, and is held
// between an action and the moment that the next player is told of it.
type clock struct {
	game.TimeControl
	left      [2]time.Duration
	since     time.Time     // zero while held
	thought   time.Duration // charged for this decision before a pause
	quota     [2]time.Duration
	roundTrip [2]time.Duration
}

func newClock(control game.TimeControl) clock {
	c := clock{TimeControl: control, left: [2]time.Duration{control.Full(), control.Full()}}
	c.quota = [2]time.Duration{startingGains * c.gain(), startingGains * c.gain()}
	return c
}

func (c *clock) gain() time.Duration {
	return min(time.Second, (c.Base()+40*(c.PerTurn()+c.PeriodLength()))/250+150*time.Millisecond)
}

func (c *clock) elapsed(now time.Time) time.Duration {
	if c.since.IsZero() {
		return 0
	}
	return max(0, now.Sub(c.since))
}

// flagFalls is when a running seat has lost, a move in transit allowed for.
func (c *clock) flagFalls(seat int) time.Time {
	if !c.Timed() || c.since.IsZero() {
		return time.Time{}
	}
	return c.since.Add(c.left[seat] + min(c.quota[seat], c.roundTrip[seat], maxFlagGrace))
}

// hold charges a seat up to a moment, and stops the clock.
func (c *clock) hold(seat int, at time.Time, credit time.Duration) {
	charge := c.elapsed(at) - credit
	c.thought += charge
	if c.Timed() {
		c.left[seat] = max(0, c.left[seat]-charge)
	}
	c.since = time.Time{}
}

// press ends a decision, and returns what it cost and what was forgiven.
func (c *clock) press(seat int, now time.Time, turnEnds bool) (spent, credit time.Duration) {
	credit = min(c.elapsed(now), c.roundTrip[seat], c.quota[seat])
	c.quota[seat] = min(c.quota[seat]-credit+c.gain(), heldGains*c.gain())
	c.hold(seat, now, credit)
	if turnEnds && c.Timed() {
		c.left[seat] = c.AfterTurn(c.left[seat])
	}
	spent, c.thought = c.thought, 0
	return spent, credit
}

// read gives the time left at a moment, while a seat is to decide.
func (c *clock) read(seat int, now time.Time) [2]time.Duration {
	left := c.left
	if c.Timed() {
		left[seat] = max(0, left[seat]-c.elapsed(now))
	}
	return left
}
