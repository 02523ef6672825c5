package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/privacy"
)

func TestOneGameByDaysIsLostOnTimeAndAnotherSavedByLeave(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("lost")
		c.begin("saved")
		want(t, "Jana's notice", c.rung(c.jana, "lost"), "turn")
		c.dropIn(c.jana, "lost", "h8")
		c.dropIn(c.jana, "saved", "h8")
		c.dropIn(c.karel, "saved", "h9")
		want(t, "notices after her move", c.rung(c.jana, "lost")+"|"+c.rung(c.karel, "lost"), "|turn")

		c.live(17 * time.Hour)
		want(t, "Karel's notice", c.rung(c.karel, "lost"), "turn")
		c.live(6 * time.Hour)
		want(t, "Karel's notice", c.rung(c.karel, "lost"), "hurry")
		karel := c.karel.connect()
		table := karel.visit("saved").Table
		before := karel.view(table).Deadline
		c.check(correspondence.TakeLeave(t.Context(), c.store, c.jana.account.ID, 1))
		c.pass(time.Second)
		want(t, "what leave adds on his screen", karel.view(table).Deadline-before, aDay.Milliseconds())
		want(t, "her leave shown", karel.view(table).Seats[0].LeaveUntil > 0, true)

		c.live(c.left("lost") - time.Minute)
		want(t, "the end a minute early", c.game("lost").End, "")
		c.live(2 * time.Minute)
		lost := c.game("lost")
		want(t, "the end", lost.End+" "+lost.Result, "time black")
		want(t, "ratings", fmt.Sprint(lost.Changes), fmt.Sprintf("[{lost %d gomoku-days 1200 1216 false} {lost %d gomoku-days 1200 1184 false}]", c.jana.account.ID, c.karel.account.ID))
		want(t, "notices of the end", c.rung(c.jana, "lost")+" "+c.rung(c.karel, "lost"), "game.won-on-time game.lost-on-time")

		c.live(3 * time.Hour)
		c.dropIn(c.jana, "saved", "a1")
		want(t, "the saved game's turn", karel.view(table).Turn, "Karel")
		wantNear(t, "his time", c.left("saved"), aDay, time.Minute)
	})
}

func TestATurnOfSeveralActionsHasOneDeadline(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g", playing("gomoku", "swap2"))
		c.live(time.Hour)
		c.dropIn(c.jana, "g", "h8", "h9")
		wantNear(t, "her time after two stones", c.left("g"), 23*time.Hour, time.Minute)
		c.dropIn(c.jana, "g", "h10")
		wantNear(t, "his time", c.left("g"), aDay, time.Minute)
	})
}

func TestOutagesExtendDeadlines(t *testing.T) {
	for name, outage := range map[string]func(*calendar){
		"a kill, or an old backup": func(c *calendar) {
			c.kill()
			c.ahead.Add(int64(30 * aDay))
			c.start()
		},
		"a frozen process": func(c *calendar) { c.ahead.Add(int64(3 * aDay)) },
		"no web process": func(c *calendar) {
			c.setWebAlive(false)
			c.pass(time.Second)
			c.live(time.Hour)
			c.setWebAlive(true)
		},
		"a database that takes no writes": func(c *calendar) {
			mend := c.breakDatabase()
			c.pass(2 * time.Minute)
			c.live(time.Hour)
			mend()
		},
	} {
		t.Run(name, func(t *testing.T) {
			inCalendar(t, func(t *testing.T, c *calendar) {
				c.begin("g")
				c.exec(`UPDATE correspondence_games SET due = due - ?, wake = 0`, (aDay - 10*time.Minute).Milliseconds())
				outage(c)
				c.pass(10 * time.Second)
				wantNear(t, "the time left", c.left("g"), 10*time.Minute, time.Minute)
				c.live(12 * time.Minute)
				want(t, "the end", c.game("g").End, "time")
				want(t, "a game without a stone rated", c.game("g").Rated, false)
			})
		})
	}
}

func TestADeletedMembersGamesByDaysEnd(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("begun")
		c.begin("empty")
		c.dropIn(c.jana, "begun", "h8")
		karel := c.karel.connect()
		table := karel.visit("begun").Table
		c.check(privacy.DeleteAccount(t.Context(), c.store, c.jana.account.ID))
		c.pass(2 * time.Second)
		seen := karel.view(table)
		want(t, "what Karel sees", seen.End+" "+seen.Result+" "+seen.Black, "abandon white "+privacy.DeletedNick(c.jana.account.ID))
		want(t, "the game without a stone", c.game("empty").End, "abort")
	})
}

func TestAStoredStepBehindTheLogDoesNotHoldTheDeadlineOff(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		c.dropIn(c.jana, "g", "h8")
		c.exec(`UPDATE correspondence_games SET step = 0, due = due - ?, wake = 0`, aDay.Milliseconds())
		c.pass(20 * time.Second)
		want(t, "the end", c.game("g").End, "time")
	})
}

func TestADamagedGameByDaysIsAbortedAlone(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("bad")
		c.begin("good")
		c.dropIn(c.jana, "bad", "h8")
		c.exec(`UPDATE correspondence_games SET actions = actions || 'rubbish', wake = 0 WHERE code = 'bad'`)
		c.exec(`UPDATE correspondence_games SET state = '{' WHERE code = 'good'`)
		c.pass(10 * time.Second)
		over := c.karel.connect().visit("bad")
		want(t, "the damaged game", fmt.Sprint(over.End, over.Moves), "abort[h8]")
		c.dropIn(c.jana, "good", "h8")
	})
}
