package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

func (t *tab) silence(silent bool) { t.w.server.with(func() { t.silent = silent }) }

// vanishings are the ways in which tabs can go while the XMPP server works.
var vanishings = map[string]func(tabs ...*tab){
	"closed": func(tabs ...*tab) {
		for _, t := range tabs {
			t.close()
		}
	},
	"dropped": func(tabs ...*tab) {
		for _, t := range tabs {
			t.silence(true)
		}
	},
	"some of each": func(tabs ...*tab) {
		for _, t := range tabs[1:] {
			t.silence(true)
		}
		tabs[0].close()
	},
}

func inEachVanishing(t *testing.T, test func(t *testing.T, w *world, vanish func(...*tab))) {
	for name, vanish := range vanishings {
		t.Run(name, func(t *testing.T) { inWorld(t, func(t *testing.T, w *world) { test(t, w, vanish) }) })
	}
}

// ending reads a game without a word to the referee, which would be a sign of life.
func (w *world) ending(code string) string {
	w.t.Helper()
	game, err := played.Find(w.t.Context(), w.store, code)
	w.check(err)
	return game.End + " " + game.Result
}

const stillRunning = " "

func (u *user) bot() *tab {
	u.w.t.Helper()
	account, err := bots.Create(u.w.t.Context(), u.w.store, u.account.ID, "robot")
	u.w.check(err)
	session, err := users.StartSession(u.w.t.Context(), u.w.store, account, "127.0.0.1")
	u.w.check(err)
	return (&user{u.w, account, session.ID}).connect()
}

func TestWhenEverybodyVanishesTogetherNoGameIsLost(t *testing.T) {
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		m.first.bot() // beside the hall, so it stays
		m.act("h8 a1")
		code := m.state().Code
		w.pass(59 * time.Second)
		vanish(m.first, m.second)
		w.pass(10 * time.Minute)
		want(t, "the game", w.ending(code), stillRunning)

		m.second = m.second.connect()
		w.pass(100 * time.Second)
		m.first = m.first.connect()
		wantNear(t, "the clock", m.clock(m.first), 2*time.Second, 1500*time.Millisecond)
		m.act("i8")
		w.pass(61 * time.Second)
		want(t, "the end, with the clock running again", w.ending(code), "time black")
	})
}

func TestASilenceThatSessionsOutliveIsNotCharged(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.guest(), w.guest(), wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 1}})
		w.pass(57 * time.Second)
		vanishings["dropped"](m.first, m.second)
		w.pass(7 * time.Second)
		m.first.silence(false)
		m.act("h8")
		want(t, "the pause for the one not yet heard", m.state().Paused, "outage")
		w.pass(20 * time.Second)
		m.second = m.second.connect()
		wantNear(t, "the other clock", m.clock(m.second), time.Minute, time.Second)
	})
}

func TestAnOutageAlsoSparesWhoeverWasOnTheWayBack(t *testing.T) {
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		code, cyd := m.state().Code, w.member("cyd")
		m.second.close()
		w.pass(time.Minute)
		vanish(m.first, cyd)
		w.pass(10 * time.Minute)
		want(t, "the game", w.ending(code), stillRunning)
	})
}

func TestOnePlayerAloneCannotPauseAGame(t *testing.T) {
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		m.act("h8 a1")
		code := m.state().Code
		vanish(m.first, m.first.connect(), w.guest(), w.member("double"))
		w.pass(61 * time.Second)
		want(t, "the end with the opponent there", w.ending(code), "time white")
	})
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		m.act("h8 a1")
		code, double := m.state().Code, w.guest()
		w.play(m.first, double, friendlyGomoku)
		vanish(m.second)
		w.pass(15 * time.Second)
		vanish(m.first, m.first.connect(), double)
		w.pass(46 * time.Second)
		want(t, "the end with the opponent gone before", w.ending(code), "time white")
	})
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		ann := w.member("ann")
		fields := settingsFields(wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 1}}, "level", 1)
		table := decode[wire.Table](ann.must("computer", fields...)).Table
		code := ann.state(table).Code
		vanish(ann, ann.connect(), w.guest())
		w.pass(65 * time.Second)
		g, err := played.Find(t.Context(), w.store, code)
		w.check(err)
		want(t, "the end against the computer", g.End, "time")
	})
}

func TestAnEventForfeitsNobodyWhileNobodyCanComeIn(t *testing.T) {
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		c := w.cup(4, 2)
		vanish(append([]*tab{c.organiser}, c.players...)...)
		w.pass(5 * time.Minute)
		w.kill() // as an operator might, in search of the fault
		w.start()
		w.pass(5 * time.Minute)
		want(t, "the outcomes", c.outcomes(), `"" ""`)

		for i, p := range c.players[:3] {
			c.players[i] = p.connect()
		}
		w.pass(245 * time.Second)
		var states []contests.EntryState
		for _, entry := range c.stored().Entries {
			states = append(states, entry.State)
		}
		want(t, "the entries once the hall is back", fmt.Sprint(states), "[entered entered entered absent]")
	})
}

func TestARoundThatBeginsInAnOutageForfeitsNobody(t *testing.T) {
	inEachVanishing(t, func(t *testing.T, w *world, vanish func(...*tab)) {
		c := w.cup(2, 1)
		vanish(append([]*tab{c.organiser}, c.players...)...)
		w.pass(10 * time.Minute)
		want(t, "the outcomes", c.outcomes(), `""`)
	})
}
