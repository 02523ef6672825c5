package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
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
		for i, move := range strings.Fields("c2 f2 d1 e1 d3 e3 c5 f5 d4 e4 d6 e6 c8 f8 d7 e7 d9 e9 e2 d5 a1 d8 " + strings.Repeat("e5 d2 e8 d5 e2 d8 ", 2)) {
			c.dropIn([]*user{c.jana, c.karel}[i%2], "g", move)
		}
		c.live(time.Minute)
		want(t, "the end, and her notice", c.game("g").End+" "+c.rung(c.jana, "g"), "cycle game.void")
	})
}
