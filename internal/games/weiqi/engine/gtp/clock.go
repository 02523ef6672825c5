package gtp

import (
	"strconv"
	"time"

	"github.com/herna-hall/herna/rules/weiqi"
)

// period is a time for so many stones, or with none the main time.
type period struct {
	time   time.Duration
	stones int
}

// clocks have Canadian overtime. They run by themselves, for a controller that sends no time_left.
type clocks struct {
	limited  bool
	main     time.Duration
	overtime period
	left     map[weiqi.Colour]period
}

func periodOf(seconds, stones string) (period, error) {
	length, errTime := strconv.ParseInt(seconds, 10, 32)
	count, errStones := strconv.ParseUint(stones, 10, 31)
	if errTime != nil || errStones != nil {
		return period{}, errSyntax
	}
	return period{time.Duration(max(length, 0)) * time.Second, int(count)}, nil
}

func (s *session) timeSettings(arguments []string) (string, error) {
	main, errMain := periodOf(arguments[0], "0")
	overtime, err := periodOf(arguments[1], arguments[2])
	if errMain != nil || err != nil {
		return "", errSyntax
	}
	// Overtime without stones is the protocol's way to say that there is no limit.
	s.clocks = clocks{limited: overtime.stones > 0 && overtime.time > 0 || overtime.time == 0 && main.time > 0, main: main.time, overtime: overtime}
	return "", nil
}

func (s *session) timeLeft(arguments []string) (string, error) {
	colour, errColour := colourOf(arguments[0])
	left, err := periodOf(arguments[1], arguments[2])
	if errColour != nil || err != nil {
		return "", errSyntax
	}
	s.clocks.set(colour, left)
	return "", nil
}

func (c *clocks) set(colour weiqi.Colour, left period) {
	if c.left == nil {
		c.left = map[weiqi.Colour]period{}
	}
	c.left[colour] = left
}

func (c *clocks) of(colour weiqi.Colour) period {
	left, known := c.left[colour]
	if !known {
		left = period{time: c.main}
	}
	if left.stones == 0 && left.time <= 0 && c.overtime.stones > 0 {
		return period{c.overtime.time + left.time, c.overtime.stones}
	}
	return left
}

// charge starts a player's clock, and gives the way to stop it.
func (c *clocks) charge(colour weiqi.Colour) func() {
	left, began := c.of(colour), time.Now()
	return func() {
		if left.stones == 1 {
			c.set(colour, c.overtime)
		} else {
			c.set(colour, period{left.time - time.Since(began), max(left.stones-1, 0)})
		}
	}
}

// allowance is the time for the next move: its share of the clock, and unless that is zero at most most.
func (c *clocks) allowance(g *weiqi.Game, most time.Duration) time.Duration {
	if !c.limited {
		return most
	}
	left := c.of(g.Turn())
	share := left.time / time.Duration(max(left.stones, 1))
	if left.stones == 0 {
		share = max(left.time/time.Duration(10+len(g.Stones(weiqi.None))/3), c.overtime.time/time.Duration(max(c.overtime.stones, 1)))
	}
	share = max(share-min(share/10, time.Second), time.Millisecond) // the rest is for the way to the controller
	if most > 0 {
		return min(share, most)
	}
	return share
}
