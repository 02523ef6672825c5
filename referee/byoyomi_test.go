package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const nearly = 200 * time.Millisecond // what the test's own questions take

var threePeriods = wire.Settings{
	Spec: game.Spec{Game: "gomoku"}, TimeControl: game.TimeControl{Minutes: 1, Increment: 2, Periods: 3, Period: 20}, Rated: true,
}

func TestAPeriodIsSpentOnlyByOverrunningIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), threePeriods)
		for i, turn := range []struct{ thought, left int }{
			{10, 112}, // the main time earns the increment
			{55, 60},  // and runs out
			{19, 60},
			{21, 40},
			{39, 20},
			{19, 20},
		} {
			w.pass(time.Duration(turn.thought) * time.Second)
			m.act(fmt.Sprintf("a%d", 2*i+1))
			wantNear(t, fmt.Sprint("the clock after turn ", i+1), m.clock(m.first), time.Duration(turn.left)*time.Second, nearly)
			m.act(fmt.Sprintf("o%d", 2*i+1))
		}
		w.pass(21 * time.Second)
		g := m.stored()
		want(t, "the end", g.End+" "+g.Result, "time white")
		want(t, "the stored time control", g.TimeControl, threePeriods.TimeControl)
		var seen string
		var periods, period int
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT game, periods, period FROM stats_games`).Scan(&seen, &periods, &period))
		want(t, "the view", fmt.Sprint(seen, periods, period), "gomoku3 20")
	})
}

func TestATakeBackRestoresAPeriod(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), threePeriods)
		w.pass(61 * time.Second)
		m.act("h8 a1")
		w.pass(25 * time.Second)
		m.act("i8")
		want(t, "the clock", m.clock(m.first), 40*time.Second)
		m.first.must("propose", "table", m.table, "kind", "takeback")
		m.second.must("answer", "table", m.table, "kind", "takeback", "answer", "yes")
		wantNear(t, "the clock taken back", m.clock(m.first), time.Minute, nearly)
	})
}

func TestLagCostsNoPeriod(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		w.server.with(func() { ann.delay, bob.delay = 150*time.Millisecond, 150*time.Millisecond })
		m := w.play(ann, bob, wire.Settings{Spec: game.Spec{Game: "gomoku"}, TimeControl: game.TimeControl{Minutes: 1, Periods: 2, Period: 5}})
		m.think(60, 4900*time.Millisecond) // 5.2 s as the referee sees it
		log := m.stored().Actions
		want(t, "the clocks after 30 moves each", log[59].Clocks, [2]time.Duration{10 * time.Second, 10 * time.Second})
	})
}

func TestAnOutageCostsNoPeriod(t *testing.T) {
	for name, outage := range outages {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				m := w.play(w.member("ann"), w.member("bob"), threePeriods)
				w.pass(85 * time.Second)
				m.act("h8 a1")
				w.pass(10 * time.Second)
				if survive := outage(w); !survive {
					w.pass(time.Second)
					m.second = m.second.connect()
					w.pass(time.Minute)
					m.first = m.first.connect()
				}
				w.pass(time.Second)
				m.act("i8")
				want(t, "the clock", m.clock(m.first), 40*time.Second)
			}, func(w *world) {
				if name == "database full" {
					w.config.RenewEvery = 0
				}
			})
		})
	}
}

func TestSeeksAndChallengesKeepTheirByoyomi(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cid := w.member("ann"), w.member("bob"), w.member("cid")
		for _, bad := range [][]any{{"periods", 3}, {"period", 30}, {"periods", 11, "period", 30}, {"periods", 1, "period", 4}} {
			ann.refused(wire.BadRequest, "open", append(bad, "game", "gomoku", "minutes", 5)...)
		}
		ann.must("seek", "game", "gomoku", "minutes", 5, "periods", 3, "period", 30)
		bob.must("seek", "game", "gomoku", "minutes", 5)
		w.pass(5 * time.Second)
		var stored int
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM running_games`).Scan(&stored))
		want(t, "games between different clocks", stored, 0)
		cid.must("seek", "game", "gomoku", "minutes", 5, "periods", 3, "period", 30)
		w.pass(5 * time.Second)
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT periods * period_s FROM running_games`).Scan(&stored))
		want(t, "the game's overtime", stored, 90)
		bob.must("challenge", "nick", "ann", "game", "gomoku", "minutes", 5, "periods", 2, "period", 10)
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT periods * period_s FROM challenges WHERE to_id <> 0`).Scan(&stored))
		want(t, "the challenge's overtime", stored, 20)
	})
}
