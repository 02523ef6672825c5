package game

import (
	"fmt"
	"time"
)

const (
	mostMinutes   = 999
	mostIncrement = 180
	mostDays      = 14
)

// TimeControl is each player's time. Copy it whole.
type TimeControl struct {
	Minutes   int `json:"minutes"`   // 0 for no clock, or for byo-yomi alone
	Increment int `json:"increment"` // seconds, earned by each turn
	// Periods of byo-yomi follow the Minutes, each of Period seconds. One is spent only by overrunning it.
	Periods int `json:"periods,omitempty"`
	Period  int `json:"period,omitempty"`
	// Days is the time for each turn of a correspondence game, which has no clock.
	Days int `json:"days,omitempty"`
}

// ByDays tells whether this is a correspondence game.
func (c TimeControl) ByDays() bool { return c.Days > 0 }

// Allowance is the time for one turn of a correspondence game.
func (c TimeControl) Allowance() time.Duration { return time.Duration(c.Days) * 24 * time.Hour }

// Timed tells whether there is a clock.
func (c TimeControl) Timed() bool { return c.Minutes > 0 || c.Periods > 0 }

// Base is the time at the start.
func (c TimeControl) Base() time.Duration { return time.Duration(c.Minutes) * time.Minute }

// PerTurn is the increment.
func (c TimeControl) PerTurn() time.Duration { return time.Duration(c.Increment) * time.Second }

// Label writes it as players do, such as 10+5 or 10+0, 3×30; empty without a clock.
func (c TimeControl) Label() string {
	if !c.Timed() {
		return ""
	}
	if c.Periods > 0 {
		return fmt.Sprintf("%d+%d, %d×%d", c.Minutes, c.Increment, c.Periods, c.Period)
	}
	return fmt.Sprintf("%d+%d", c.Minutes, c.Increment)
}

// Check returns a BadSetting for a live game's time beyond the limits.
func (c TimeControl) Check(clockOptional bool) error {
	switch {
	case c.Days != 0:
		return BadSetting("days")
	case c.Minutes < 0 || c.Minutes > mostMinutes || !c.Timed() && !clockOptional:
		return BadSetting("minutes")
	case c.Increment < 0 || c.Increment > mostIncrement:
		return BadSetting("increment")
	}
	return c.checkByoyomi()
}

// CheckDays is Check for a correspondence game.
func (c TimeControl) CheckDays() error {
	if c.Days < 1 || c.Days > mostDays {
		return BadSetting("days")
	}
	return nil
}

// Allot is the time for an engine to spend on one decision, given its clock.
// It keeps back enough for the answer to travel, and for a long game.
func Allot(left, increment time.Duration) time.Duration {
	const reserve = 100 * time.Millisecond
	left -= reserve
	return max(time.Millisecond, min(left/16+increment*3/4, left/3))
}
