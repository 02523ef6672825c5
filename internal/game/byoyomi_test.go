package game

import "testing"

func TestAnEngineThatUsesItsAllotmentSpendsNoPeriod(t *testing.T) {
	for _, c := range []TimeControl{{Periods: 1, Period: 5}, {Minutes: 1, Periods: 3, Period: 30}, {Minutes: 1, Increment: 2, Periods: 5, Period: 10}} {
		left := c.Full()
		for move := range 200 {
			left -= c.Allot(left)
			if _, periods := c.Face(left); left <= 0 || periods != c.Periods {
				t.Fatalf("%v: move %d leaves %v and %d periods", c, move, left, periods)
			}
			left = c.AfterTurn(left)
		}
	}
}
