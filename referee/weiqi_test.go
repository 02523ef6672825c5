package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
)

// Two walls after a ko, with a dead white stone on a1. White is to move, and Black leads by 37–33.5.
const walls = "d5 g5 e6 f6 e4 f4 f5 e5 e7 f7 f5 f3 e5 f8 e3 f2 e8 f9 e2 f1 e9 a1 e1"

var tripleKo = "c2 f2 d1 e1 d3 e3 c5 f5 d4 e4 d6 e6 c8 f8 d7 e7 d9 e9 e2 d5 a1 d8 " + strings.Repeat("e5 d2 e8 d5 e2 d8 ", 2)

var smallGo = game.Spec{Game: "go", Opening: "none", Options: `{"handicap":0,"komi":6.5,"rules":"japanese","size":9}`}

func (w *world) marking() *match {
	m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: smallGo, TimeControl: game.TimeControl{Minutes: 1}, Rated: true})
	m.act(walls)
	m.passTwice()
	return m
}

func (m *match) passTwice() {
	m.act("pass pass")
	m.w.pass(3 * time.Second)
}

func (m *match) settle(by *tab, op string, fields ...any) {
	m.w.t.Helper()
	by.must(op, append(fields, "table", m.table, "step", m.state().Step)...)
}

func counted(t wire.Table) string { return fmt.Sprint(t.End, " ", t.Result, t.Score, t.Dead) }

func TestAcceptancesCrossButNoneCrossesAMark(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.marking()
		seen := m.first.view(m.table)
		want(t, "the proposal", fmt.Sprint(seen.Dead, seen.Marking.Count, len(seen.Prompts)), "[a1] [37 33.5] 2")
		m.settle(m.second, "mark", "at", "a1", "dead", false)
		want(t, "an empty list of dead stones is told", m.first.view(m.table).Dead != nil, true)
		m.first.refused(wire.StaleStep, "accept", "table", m.table, "step", seen.Step)
		m.settle(m.second, "accept")
		m.settle(m.first, "mark", "at", "a1", "dead", true)
		want(t, "acceptances after a mark", len(m.state().Marking.Accepted), 0)

		step := m.state().Step
		for _, by := range []*tab{m.first, m.first, m.second, m.second} {
			by.must("accept", "table", m.table, "step", step)
		}
		want(t, "the end", counted(m.second.view(m.table)), "count black[37 33.5] [a1]")
		var size, handicap int
		var rules string
		var komi, white float64
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT size, rules, handicap, komi, white_score FROM stats_games`).Scan(&size, &rules, &handicap, &komi, &white))
		want(t, "the view", fmt.Sprint(size, " ", rules, " ", handicap, komi, white), "9 japanese 0 6.5 33.5")
		want(t, "its ladder", m.stored().Changes[0].Ladder, "go")
	})
}

func TestSilenceAcceptsTheHallsProposalAndNotTheOpponents(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.marking()
		m.settle(m.second, "mark", "at", "e5", "dead", true)
		m.settle(m.second, "accept")
		m.first.close()
		w.pass(170 * time.Second)
		want(t, "the end after more than the clock and the time to return", m.state().End, "")
		w.pass(15 * time.Second)
		want(t, "the end", counted(m.state()), "count black[37 33.5] [a1]")
	})
}

func TestAfterTheSecondReturnEveryStoneIsAlive(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.marking()
		for _, by := range []*tab{m.first, m.second} {
			want(t, "the warning", m.state().AllAlive, false)
			m.settle(by, "play-on")
			want(t, "the warning", m.state().AllAlive, by == m.second)
			m.passTwice()
		}
		want(t, "the end", counted(m.state()), "count white[1 33.5] []")
	})
}

func TestAMarkingOutlastsARestart(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.marking()
		m.settle(m.first, "mark", "at", "a1", "dead", false)
		m.settle(m.first, "accept")
		w.pass(170 * time.Second)
		w.kill()
		w.start()
		w.pass(time.Minute)
		m.first, m.second = m.first.connect(), m.second.connect()
		m.second.must("join", "table", m.table)
		w.pass(time.Minute)
		seen := m.state()
		want(t, "the marking", fmt.Sprint(seen.Dead, *seen.Marking), "[] {[1 33.5] [black] true}")
		m.settle(m.second, "accept")
		want(t, "the end", counted(m.state()), "count white[1 33.5] []")
	})
}

func TestAHandicapGameIsSetUpAndNeverRated(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, fields := w.member("ann"), []any{"game", "go", "minutes", 5, "size", 13, "handicap", 2}
		ann.refused(wire.BadRequest, "open", append(fields, "rated", true)...)
		table := decode[wire.Table](ann.must("open", fields...))
		want(t, "the table", fmt.Sprint(table.Setup, table.Settings.Options), `[d4 j10]{"handicap":2,"komi":0.5,"rules":"japanese","size":13}`)
	})
}

func (c *calendar) untilWalls(code string) {
	c.begin(code, func(g *correspondence.New) { g.Spec = smallGo })
	for i, move := range strings.Fields(walls) {
		c.dropIn([]*user{c.jana, c.karel}[i%2], code, move)
	}
}

func TestByDaysEachPlayerHasATurnToBeSilentIn(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.untilWalls("g")
		c.dropIn(c.karel, "g", "pass")
		c.dropIn(c.jana, "g", "pass")
		c.live(25 * time.Hour)
		want(t, "the end, and her notice", c.game("g").End+c.rung(c.jana, "g"), "turn")
		c.live(25 * time.Hour)
		want(t, "the end", c.game("g").End+" "+c.game("g").Result, "count black")
	})
}

func TestGoIsPlayedAndCountedInChat(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		c.untilWalls("a")
		c.elsewhere(c.karel, "a", "pass")
		c.pass(5 * time.Second)
		c.hears(janasJID, "a b c d e f g h j\n", "Prisoners taken: X 1, O 1.")
		c.types("i5", "i5")
		c.types("j5", "j5")
		want(t, "the point meant", c.game("a").Actions[24].Text, "i5")
		c.elsewhere(c.karel, "a", "pass")
		c.pass(5 * time.Second)
		c.hears(janasJID, "Your move.")
		c.types("pass", "pass")
		c.types("board", "Mark the dead groups")
		c.types("play on", "play-on")
		c.elsewhere(c.karel, "a", "pass")
		c.pass(5 * time.Second)
		c.types("pass", "pass")
		c.elsewhere(c.karel, "a", "choose:accept")
		c.pass(5 * time.Second)
		c.hears(janasJID, " 1 o b b b X O w w w", "accepts.", "`1 accept` / `1 play-on`")
		c.types("a1", " 1 O . . . X O", "Black 1, White 34.5.")
		c.types("a1 accept", "Black 37, White 34.5.")
		c.elsewhere(c.karel, "a", "choose:accept")
		want(t, "the result", c.game("a").Result, "black")
	})
}

func TestATripleKoEndsWithoutAResult(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: smallGo, TimeControl: game.TimeControl{Minutes: 1}, Rated: true})
		m.act(tripleKo)
		stored := m.stored()
		want(t, "the end, the result and the ratings moved", fmt.Sprint(stored.End, stored.Result, stored.Changes), "cycle[]")
	})
}

func TestOptionsAreTypedInChat(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.types("play go size=9 1 black", "Komi 6.5", " 9 . . . . . . . . .\n")
		c.types("play go size=10", "`play go` · none, size=19, rules=japanese")
	})
}

func TestAnEventWithAHandicapIsUnrated(t *testing.T) {
	plan := contests.Plan{Name: "Cup", Format: contests.Swiss, Rounds: 1, Spec: game.Spec{Game: "go", Options: `{"handicap":2}`}}
	for _, plan.Rated = range []bool{false, true} {
		plan.Minutes = 5
		_, err := tourney.Complete(plan)
		want(t, "refused", err != nil, plan.Rated)
	}
}
