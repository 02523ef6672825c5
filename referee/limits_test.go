package referee

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// What the tests hold the room and its features to.
const (
	maxTables       = 4
	maxSessionsEach = 16
	commandBurst    = 100
	lineBurst       = 8
	tablesPerPage   = 50
	longList        = 500
	crowd           = 50
	mergeBacklog    = 256 << 10

	linger         = 15 * time.Second
	linkWait       = 10 * time.Minute
	pingTimeout    = 10 * time.Second
	playerQuiet    = 10 * time.Second
	firstPageLife  = time.Second
	commitPatience = time.Minute
	longestThought = 2500 * time.Millisecond
	askAgain       = time.Second
	lastCall       = time.Minute
	startsAfter    = 30 * time.Second
	reviewEvery    = 10 * time.Second
)

func TestAFullHallLetsItsPlayersBackInAndNobodyElse(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.second.close()
		cyd, dan := w.member("cyd"), w.signUp("dan")
		dan.dial().refused(wire.HallFull, "hello", "token", dan.token())
		cyd.must("hello", "token", cyd.token())
		m.second = m.second.connect()
		m.act("h8 a1")
	}, func(w *world) { w.config.MaxSessions = 2 })
}

func TestAFreshHelloAtTheLimitOfTabsReplacesOnlyItsOwnSession(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		tabs := []*tab{w.member("ann")}
		for range maxSessionsEach - 1 {
			tabs = append(tabs, tabs[0].connect())
		}
		tabs[0].must("hello", "token", tabs[0].token())
		for _, tab := range tabs {
			want(t, "farewells", len(tab.notices("bye")), 0)
			tab.must("ping")
		}
	})
}

func TestACommandThatUsesUpTheBudgetIsStillAnswered(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), friendlyGomoku)
		for range 10 {
			m.second.connect()
		}
		seat := m.state().BlackSeat
		for hidden := true; ; hidden = !hidden {
			if _, err := m.first.do("focus", "hidden", hidden); err != nil {
				want(t, "the unanswered command took effect", m.second.view(m.table).Seats[seat].Hidden == hidden, false)
				return
			}
		}
	}, throttle(3000))
}
