package referee

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/bell"
)

func TestOnlyAPlayerWhoLooksIsSparedTheResult(t *testing.T) {
	for name, each := range map[string]struct {
		then func(c *calendar, jana *tab, table int)
		told string
	}{
		"she has just moved":       {func(*calendar, *tab, int) {}, ""},
		"she has turned elsewhere": {func(_ *calendar, jana *tab, _ int) { jana.must("focus") }, "game.won"},
		"her screen is unattended": {func(c *calendar, _ *tab, _ int) { c.pass(6 * time.Minute) }, "game.won"},
		"she has come back to it": {func(c *calendar, jana *tab, table int) {
			c.pass(6 * time.Minute)
			jana.must("focus", "table", table)
		}, ""},
		"only her other tab is in front": {func(c *calendar, jana *tab, table int) {
			jana.must("focus", "table", table, "hidden", true)
			c.jana.connect()
		}, "game.won"},
	} {
		t.Run(name, func(t *testing.T) {
			inCalendar(t, func(t *testing.T, c *calendar) {
				c.begin("g")
				jana, karel := c.jana.connect(), c.karel.connect()
				table := jana.visit("g").Table
				jana.must("move", "table", table, "step", 0, "at", "h8")
				each.then(c, jana, table)
				karel.visit("g")
				karel.must("resign", "table", table)
				want(t, "her notice", c.rung(c.jana, "g"), each.told)
				want(t, "his notice", c.rung(c.karel, "g"), "")
			})
		})
	}
}

// A page that reconnects visits all its games again, with nobody before it.
func TestANoticeIsReadByTurningToItsGameAndNotByAVisit(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		unread := func() int {
			count, err := bell.Unread(t.Context(), c.store, c.jana.account.ID)
			c.check(err)
			return count
		}
		jana := c.jana.connect()
		table := jana.visit("g").Table
		jana.must("focus", "table", table, "hidden", true)
		want(t, "unread in the background", unread(), 1)
		jana.must("focus", "table", table)
		want(t, "unread in front", unread(), 0)
	})
}

func TestNoGameByDaysWithTheComputerBeginsDuringARatedLiveOne(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c *calendar) {
		c.begin("rated by days")
		c.jana.connect().must("computer", "game", "gomoku", "level", 1, "days", 1)
		c.play(c.jana.connect(), c.karel.connect(), ratedGomoku).first.refused(wire.NotAllowed, "computer", "game", "gomoku", "level", 1, "days", 1)
	})
}
