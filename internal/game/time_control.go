package game

import (
	"fmt"
	"time"
)

const (
	mostMinutes   = 999
	mostIncrement = 180
)

// TimeControl is each player's time. Copy it whole.
type TimeControl struct {
	Minutes   int `json:"minutes"`   // 0 for no clock
	Increment int `json:"increment"` // seconds, earned by each turn
}

// Timed tells whether there is a clock.
func (c TimeControl) Timed() bool { return c.Minutes > 0 }

// Base is the time at the start.
func (c TimeControl) Base() time.Duration { return time.Duration(c.Minutes) * time.Minute }

// PerTurn is the increment.
func (c TimeControl) PerTurn() time.Duration { return time.Duration(c.Increment) * time.Second }

// Label writes it as players do, such as 10+5; empty without a clock.
func (c TimeControl) Label() string {
	if !c.Timed() {
		return ""
	}
	return fmt.Sprintf("%d+%d", c.Minutes, c.Increment)
}

// Check returns a BadSetting for a time beyond the limits.
func (c TimeControl) Check(clockOptional bool) error {
	switch {
	case c.Minutes < 0 || c.Minutes > mostMinutes || !c.Timed() && !clockOptional:
		return BadSetting("minutes")
	case c.Increment < 0 || c.Increment > mostIncrement:
		return BadSetting("increment")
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
