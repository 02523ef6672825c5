package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

var oneMinute = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 1}, Rated: true}

func TestAPlayerWhoReturnsIsReseatedWithTheClockRunning(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		spare := m.second.connect()
		m.second.close()
		seat := 1 - m.state().BlackSeat
		want(t, "the countdown with a tab still open", m.state().Seats[seat].Away, 0)
		spare.close()
		w.pass(100 * time.Second)
		wantNear(t, "the countdown", time.Duration(m.state().Seats[seat].Away)*time.Millisecond, 20*time.Second, time.Second)

		m.second = m.second.connect()
		want(t, "tables", fmt.Sprint(m.second.welcome.Tables), "[1]")
		w.pass(time.Minute)
		wantNear(t, "the clock", m.clock(m.second), 140*time.Second, time.Second)
		m.act("a1")
	})
}

func TestWithBothPlayersGoneTheFirstToGoLoses(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		code := m.state().Code
		m.first.close()
		w.pass(5 * time.Second)
		m.second.close()
		w.pass(116 * time.Second)
		game, err := played.Find(t.Context(), w.store, code)
		w.check(err)
		want(t, "the end", game.End+" "+game.Result, "abandon white")
		w.pass(linger + 2*time.Second)
		w.member("cyd").refused(wire.NoSuchTable, "state", "table", m.table)
	})
}

func TestASilentPlayerIsFoundByPingsThatCarryTheSeq(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		w.pass(playerQuiet + 2*time.Second)
		w.server.with(func() { want(t, "the seq in a ping", m.second.pulse.Seqs[m.table], m.second.tables[m.table].Seq) })
		w.server.with(func() { m.second.silent = true })
		w.pass(playerQuiet + pingTimeout + 2*time.Second)
		if state := m.state(); state.Seats[1-state.BlackSeat].Away == 0 {
			t.Error("the silent player has no countdown")
		}
	})
}

// outages each stop the hall for five minutes, and say whether its sessions survive.
var outages = map[string]func(w *world) (survive bool){
	"referee killed":  func(w *world) bool { w.kill(); w.pass(5 * time.Minute); w.start(); return false },
	"referee stopped": func(w *world) bool { w.stop(); w.pass(5 * time.Minute); w.start(); return false },
	"link cut":        func(w *world) bool { w.server.cut(); w.pass(5 * time.Minute); w.server.mend(); return false },
	"server frozen":   func(w *world) bool { w.server.freeze(); w.pass(5 * time.Minute); w.server.thaw(); return true },
	"database full": func(w *world) bool {
		mend := w.breakDatabase()
		w.pass(5 * time.Minute)
		mend()
		return true
	},
}

func TestAnOutageIsChargedToNobody(t *testing.T) {
	for name, outage := range outages {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				m := w.play(w.member("ann"), w.member("bob"), oneMinute)
				m.act("h8 a1")
				w.pass(10 * time.Second)
				if survive := outage(w); !survive {
					w.pass(time.Second)
					m.second = m.second.connect()
					w.pass(time.Minute)
					want(t, "paused until the player to move is back", m.second.state(m.table).Paused, "outage")
					m.first = m.first.connect()
				}
				w.pass(time.Second)
				want(t, "paused", m.state().Paused, "")
				if left := m.clock(m.first); left < 46*time.Second {
					t.Errorf("the player to move has %v left", left)
				}
				m.act("i8")
				want(t, "moves", fmt.Sprint(m.state().Moves), "[h8 a1 i8]")
				w.pass(61 * time.Second)
				want(t, "the end, with the clock running again", m.stored().End, "time")
			}, func(w *world) {
				if name == "database full" {
					w.config.RenewEvery = 0 // with nothing to commit, renewal finds the fault
				}
			})
		})
	}
}

func TestAShortFreezeOverTheDeadlineCostsNoGame(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		step := m.state().Step
		w.pass(m.clock(m.first) - 2500*time.Millisecond)
		w.server.freeze()
		time.AfterFunc(5*time.Second, w.server.thaw)
		_, err := m.first.act(m.table, step, "h8")
		w.check(err)
	})
}

func TestAGameToWhichNeitherReturnsIsAbortedUnrated(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8 a1")
		code := m.state().Code
		w.kill()
		w.start()
		w.pass(10 * time.Minute)
		want(t, "the game while nobody has got in", w.ending(code), stillRunning)
		w.guest()
		w.pass(122 * time.Second)
		game, err := played.Find(t.Context(), w.store, code)
		w.check(err)
		want(t, "the game", fmt.Sprint(game.End, game.Result, game.Moves), "abort[h8 a1]")
		want(t, "ratings", m.first.rating()+m.second.rating(), 0)
	})
}

func TestAfterAnOutageAPlayerWhoNeverReturnsStillLoses(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		w.kill()
		w.start()
		m.first = m.first.connect()
		w.pass(122 * time.Second)
		want(t, "the game", m.state().Status+m.state().Paused, wire.Playing)
		w.pass(120 * time.Second)
		want(t, "the end", m.stored().End+" "+m.stored().Result, "abandon black")
	})
}

func TestWhileTheDatabaseIsDownNothingIsAnnouncedAndPlaySaysSo(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		step := m.state().Step
		mend := w.breakDatabase()
		pending := w.server.request(m.first, wire.Encode(wire.Command{Op: "move", Table: m.table, Step: &step, At: "h8"}))
		w.pass(3 * time.Minute)
		want(t, "answers", len(pending), 0)
		want(t, "moves announced", len(m.second.view(m.table).Moves), 0)
		want(t, "notices", len(m.second.notices("paused")), 1)
		m.second.refused(wire.Paused, "state", "table", m.table)
		w.server.with(func() { want(t, "the heartbeat's pause", m.second.lobby[len(m.second.lobby)-1].Paused, true) })

		mend()
		w.check((<-pending).err)
		w.pass(time.Second)
		want(t, "notices", len(m.second.notices("resumed")), 1)
		wantNear(t, "the clock", m.clock(m.second), 59*time.Second, time.Second)
		m.act("a1")
	})
}

func TestARefereeThatLosesItsLeaseWritesAndSaysNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		state := m.state()
		_, err := leases.Acquire(t.Context(), w.store, leases.Request{Room: "main", JID: "other", Holder: "test", TTL: time.Hour})
		w.check(err)
		_, err = m.first.act(m.table, state.Step, "h8")
		want(t, "the answer", err, errNoAnswer)
		want(t, "moves announced", len(m.second.view(m.table).Moves), 0)
		game, err := played.Find(t.Context(), w.store, state.Code)
		w.check(err)
		want(t, "actions stored", len(game.Actions), 0)
		w.server.with(func() { want(t, "the link", w.server.link, nil) })
	})
}

func TestWhileNoWebProcessCanGiveATokenAbsenceCostsNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		m.act("h8")
		w.setWebAlive(false)
		m.second.close()
		w.pass(5 * time.Minute)
		want(t, "paused", m.state().Paused, "outage")
		w.setWebAlive(true)
		m.second = m.second.connect()
		wantNear(t, "the clock", m.clock(m.second), 59*time.Second, time.Second)
		m.act("a1")
	})
}

func addFeature(t *testing.T, added room.NewFeature) {
	features = append(features, added)
	t.Cleanup(func() { features = features[:len(features)-1] })
}

func wantPlayGoesOnAfterH8(t *testing.T, m *match) {
	t.Helper()
	m.first, m.second = m.first.connect(), m.second.connect()
	m.act("a1")
	want(t, "moves", fmt.Sprint(m.state().Moves), "[h8 a1]")
}

func TestAPanicCostsNoGame(t *testing.T) {
	faulty := func(room.Host) room.Feature {
		return room.Feature{Operations: map[string]room.Operation{"bug": {Run: func(*room.Call) (any, error) { panic("a bug") }}}}
	}
	addFeature(t, faulty)
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		w.panics.Store(1)
		_, err := m.first.do("bug")
		want(t, "the answer", err, errNoAnswer)
		wantPlayGoesOnAfterH8(t, m)
	})
}

func TestAfterAnOutageAPlayerWhoCameBackNeedNotWaitForTheWin(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		code := m.state().Code
		w.kill()
		w.start()
		m.first = m.first.connect()
		w.pass(110 * time.Second)
		m.first.close()
		w.pass(135 * time.Second)
		game, err := played.Find(t.Context(), w.store, code)
		w.check(err)
		want(t, "the end", game.End+" "+game.Result, "abandon black")
	})
}

func TestTimeAddedByAnArbiterIsAnnounced(t *testing.T) {
	arbiter := func(h room.Host) room.Feature {
		return room.Feature{Operations: map[string]room.Operation{"gift": {Needs: room.ATable, Run: func(c *room.Call) (any, error) {
			c.Subject.AddTime(h.Now(), c.Subject.Game.Decider(), 10*time.Second)
			h.Publish(c.Subject)
			return nil, nil
		}}}}
	}
	addFeature(t, arbiter)
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		w.pass(30 * time.Second)
		w.member("cyd").must("gift", "table", m.table)
		view := m.first.view(m.table)
		wantNear(t, "the clock as told", time.Duration(view.Clocks[view.BlackSeat])*time.Millisecond, 280*time.Second, time.Second)
	})
}

func TestAWriteThatCanNeverCommitDoesNotStallTheRoomForGood(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		m.act("h8")
		w.exec(`CREATE TRIGGER poison BEFORE INSERT ON action_log WHEN NEW.action LIKE '%o15%' BEGIN SELECT RAISE(ABORT, 'never'); END`)
		_, err := m.second.act(m.table, m.state().Step, "o15")
		want(t, "the answer", err, errNoAnswer)
		w.pass(commitPatience)
		wantPlayGoesOnAfterH8(t, m)
	})
}

func TestAnOutageIsNotChargedToTheSlowerToReturn(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), oneMinute)
		w.kill()
		w.start()
		m.first = m.first.connect()
		m.act("h8")
		w.pass(90 * time.Second)
		m.second = m.second.connect()
		wantNear(t, "the clock", m.clock(m.second), time.Minute, time.Second)
		m.act("a1")

		m.second.close()
		m.act("i8")
		want(t, "paused for a later absence", m.state().Paused, "")
	})
}
