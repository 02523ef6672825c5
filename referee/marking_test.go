package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
)

func TestNoStreamOfMarksHoldsOffAReturnToPlay(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.marking()
		step := m.state().Step
		m.settle(m.second, "mark", "at", "a1", "dead", false)
		m.settle(m.second, "accept")
		m.settle(m.second, "mark", "at", "a1", "dead", true)
		for range 2 {
			m.first.must("play-on", "table", m.table, "step", step)
		}
		m.second.refused(wire.StaleStep, "play-on", "table", m.table, "step", step+3)
		m.passTwice()
		m.first.must("play-on", "table", m.table, "step", step)
		want(t, "the second marking, after a late repeat", fmt.Sprint(m.state().Dead, m.state().AllAlive), "[a1] false")
	})
}

func TestAMarkingWaitsForEitherPlayerWhomTheHallCannotLetIn(t *testing.T) {
	for _, absent := range []string{"black", "white"} {
		inWorld(t, func(t *testing.T, w *world) {
			m := w.marking()
			player := map[string]**tab{"black": &m.first, "white": &m.second}[absent]
			w.setWebAlive(false)
			(*player).close()
			w.pass(10 * time.Minute)
			want(t, "the end without "+absent, m.state().End, "")
			w.setWebAlive(true)
			*player = (*player).connect()
			w.pass(10 * time.Minute)
			want(t, "the end after the outage", m.state().End, "count")
		})
	}
}

func TestACycleByDaysIsNotCalledAborted(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g", func(g *correspondence.New) { g.Spec = smallGo })
		for i, move := range strings.Fields(tripleKo) {
			c.dropIn([]*user{c.jana, c.karel}[i%2], "g", move)
		}
		c.live(time.Minute)
		want(t, "the end, and her notice", c.game("g").End+" "+c.rung(c.jana, "g"), "cycle game.void")
	})
}

func TestAKnockoutOfGoWithByoyomiOutlastsACycleAndASilentMarking(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1, asKnockout(1, 0), func(e *contests.Event) { e.Spec, e.Periods, e.Period = smallGo, 3, 10 })
		c.do(c.organiser, "hurry")
		begin := func() *match {
			c.pressStart()
			return &match{w: w, table: c.you(c.players[0]).Table, first: c.players[0], second: c.players[1]}
		}
		m := begin()
		want(t, "the periods", m.state().Settings.Periods, 3)
		m.act(tripleKo)
		w.pass(30 * time.Second)
		m = begin()
		black := m.decider()
		m.act(walls)
		m.passTwice()
		w.pass(4 * time.Minute)
		want(t, "the place of the tie-break's Black", c.you(black).Place, 1)
	})
}
