package game

import "time"

// Byo-yomi needs no state of its own. A clock holds all the time until its flag falls, and
// the last of that are its periods; so a log, a take-back and a pause need to know nothing of it.

const (
	mostPeriods    = 10
	shortestPeriod = 5
	longestPeriod  = 300
)

// PeriodLength is that of a period of byo-yomi.
func (c TimeControl) PeriodLength() time.Duration { return time.Duration(c.Period) * time.Second }

// Overtime is all the periods together.
func (c TimeControl) Overtime() time.Duration { return time.Duration(c.Periods) * c.PeriodLength() }

// Full is a clock at the start.
func (c TimeControl) Full() time.Duration { return c.Base() + c.Overtime() }

// InByoyomi tells whether a clock has only periods left.
func (c TimeControl) InByoyomi(left time.Duration) bool { return c.Periods > 0 && left <= c.Overtime() }

// Face reads a clock as players do: the main time or else what is left of the running period, and the periods, that one included.
func (c TimeControl) Face(left time.Duration) (shown time.Duration, periods int) {
	if !c.InByoyomi(left) {
		return left - c.Overtime(), c.Periods
	}
	whole := int(max(0, left-1) / c.PeriodLength())
	return left - time.Duration(whole)*c.PeriodLength(), whole + 1
}

// AfterTurn gives a clock once its turn has ended: main time earns the increment, and a period begins afresh.
func (c TimeControl) AfterTurn(left time.Duration) time.Duration {
	if !c.InByoyomi(left) {
		return left + c.PerTurn()
	}
	_, periods := c.Face(left)
	return time.Duration(periods) * c.PeriodLength()
}

// Allot is the function of that name for a clock of this kind. It spends no period.
func (c TimeControl) Allot(left time.Duration) time.Duration {
	shown, _ := c.Face(left)
	if c.InByoyomi(left) {
		return max(time.Millisecond, shown/2)
	}
	return Allot(shown, c.PerTurn()) + c.PeriodLength()/2
}

func (c TimeControl) checkByoyomi() error {
	switch {
	case c.Periods == 0 && c.Period == 0:
	case c.Periods < 1 || c.Periods > mostPeriods:
		return BadSetting("periods")
	case c.Period < shortestPeriod || c.Period > longestPeriod:
		return BadSetting("period")
	}
	return nil
}
