package referee

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestFourTablesAcrossTabs(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		phone := w.member("ann")
		desk, other := phone.connect(), w.member("bob").open(friendlyGomoku)
		for _, tab := range []*tab{phone, desk, phone, desk} {
			tab.open(friendlyGomoku)
		}
		phone.refused(wire.TooManyTables, "open", settingsFields(friendlyGomoku)...)
		desk.refused(wire.TooManyTables, "join", "table", other)
		want(t, "tables at hello", len(phone.connect().welcome.Tables), 4)
		phone.must("leave", "table", 3)
		want(t, "the other tab's notice", desk.notices("left")[0].Table, 3)
		desk.must("join", "table", other)
	})
}

func TestASettingLimitsSeats(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ann := w.member("ann")
		ann.must("sit", "table", ann.open(friendlyGomoku))
		ann.refused(wire.TooManyTables, "sit", "table", ann.open(friendlyGomoku))
	}, func(w *world) { w.config.MaxPlaying = 1 })
}

func TestTheOwnerIsWhoeverHasBeenThereLongestAndAnEmptyTableCloses(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		table := ann.open(friendlyGomoku)
		bob.must("join", "table", table)
		cyd.must("join", "table", table)
		bob.refused(wire.NotOwner, "settings", settingsFields(ratedGomoku, "table", table)...)
		ann.must("leave", "table", table)
		want(t, "owner", cyd.view(table).Owner, "bob")
		bob.must("settings", settingsFields(ratedGomoku, "table", table)...)
		step := bob.view(table).Step

		bob.must("leave", "table", table)
		cyd.close()
		w.pass(linger + 2*time.Second)
		ann.refused(wire.NoSuchTable, "state", "table", table)

		w.kill()
		w.start()
		ann = ann.connect()
		want(t, "the number used again", ann.open(friendlyGomoku), table)
		if again := ann.view(table).Step; again <= step {
			t.Errorf("step went from %d to %d", step, again)
		}
	})
}

func TestAChangeOfSettingsCancelsBothStarts(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		table := ann.open(friendlyGomoku)
		bob.must("join", "table", table)
		bob.refused(wire.NotSeated, "start", "table", table)
		ann.must("sit", "table", table)
		bob.must("sit", "table", table)
		seen := bob.view(table).Step
		bob.must("start", "table", table, "step", seen)
		ann.must("settings", settingsFields(ratedGomoku, "table", table)...)
		ann.must("start", "table", table)
		bob.refused(wire.StaleStep, "start", "table", table, "step", seen)
		want(t, "status", bob.view(table).Status, wire.Waiting)
		bob.must("start", "table", table, "step", bob.view(table).Step)
		want(t, "status", ann.view(table).Status, wire.Playing)
		ann.refused(wire.GameRunning, "settings", settingsFields(friendlyGomoku, "table", table)...)
		want(t, "the settings remembered", *ann.connect().welcome.Prefs.Last, ratedGomoku)
	})
}

func TestTheFirstOpenerIsDrawnAndThenTheyAlternate(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		openers := map[string]bool{}
		for range 40 {
			m := w.play(ann, bob, friendlyGomoku)
			openers[m.first.nick()] = true
			for _, end := range []struct {
				op   string
				next *tab
			}{{"resign", m.second}, {"abort", m.second}, {"resign", m.first}} {
				ann.must(end.op, "table", m.table)
				ann.must("start", "table", m.table)
				bob.must("start", "table", m.table)
				want(t, "the opener after "+end.op, m.state().Opener, end.next.nick())
			}
			ann.must("leave", "table", m.table)
			bob.must("leave", "table", m.table)
		}
		want(t, "people who were drawn to open", len(openers), 2)
	})
}

func TestWhoMaySit(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ann, bob, cyd, guest := w.member("ann"), w.member("bob"), w.member("cyd"), w.guest()
		guest.refused(wire.AccountRequired, "open", settingsFields(ratedGomoku)...)
		m := w.play(ann, bob, ratedGomoku)
		cyd.refused(wire.NotAtTable, "sit", "table", m.table)
		for _, spectator := range []*tab{cyd, guest} {
			spectator.must("join", "table", m.table)
			spectator.refused(wire.NotYourTurn, "move", "table", m.table, "step", m.state().Step, "at", "h8")
			spectator.refused(wire.NotSeated, "resign", "table", m.table)
		}
		cyd.refused(wire.SeatTaken, "sit", "table", m.table)
		guest.refused(wire.AccountRequired, "sit", "table", m.table)
		ann.refused(wire.GameRunning, "stand", "table", m.table)
		m.act("h8")
		ann.must("resign", "table", m.table)

		strong := ratedGomoku
		strong.MinRating = 1200
		table := cyd.open(strong)
		ann.must("join", "table", table)
		bob.must("join", "table", table)
		ann.refused(wire.RatingTooLow, "sit", "table", table)
		bob.must("sit", "table", table)

		table = ann.open(friendlyGomoku)
		guest.must("join", "table", table)
		guest.must("sit", "table", table)
		ann.refused(wire.AccountRequired, "settings", settingsFields(ratedGomoku, "table", table)...)
	})
}

func TestOnePersonCannotTakeBothSeats(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		phone := w.member("ann")
		table := phone.open(friendlyGomoku)
		phone.must("sit", "table", table)
		phone.connect().must("sit", "table", table)
		want(t, "the other seat", phone.state(table).Seats[1], nil)
	})
}

func TestAPrivateTableAdmitsByInvitationOrLinkAndAKickBarsReturn(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, friend := w.member("ann"), w.member("bob"), w.guest()
		private := friendlyGomoku
		private.Private = true
		table := ann.open(private)
		bob.refused(wire.InvitationRequired, "join", "table", table, "key", "guess")
		bob.refused(wire.InvitationRequired, "state", "table", table)

		bob.must("prefs", "prefs", wire.Prefs{NoInvitations: true})
		ann.refused(wire.Declined, "invite", "table", table, "nick", "bob")
		bob.must("prefs", "prefs", wire.Prefs{})
		ann.must("invite", "table", table, "nick", "BOB")
		bob.must("join", "table", bob.notices("invitation")[0].Row.Table)
		bob.refused(wire.NotOwner, "link", "table", table)

		key := decode[struct{ Key string }](ann.must("link", "table", table)).Key
		friend.must("join", "table", table, "key", key)
		want(t, "the seat", ann.view(table).Seats[0].Nick, friend.nick())
		ann.must("sit", "table", table)
		ann.must("start", "table", table)
		friend.must("start", "table", table)

		ann.refused(wire.GameRunning, "kick", "table", table, "nick", friend.nick())
		bob.refused(wire.NotOwner, "kick", "table", table, "nick", "ann")
		ann.must("kick", "table", table, "nick", "bob")
		want(t, "reason", bob.notices("left")[0].Reason, "kicked")
		bob.refused(wire.Barred, "join", "table", table, "key", key)
	})
}

func TestSeatsChangeHandsInAFriendlyGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m, cyd := w.play(w.member("ann"), w.member("bob"), friendlyGomoku), w.member("cyd")
		cyd.must("join", "table", m.table)
		m.act("h8")
		m.second.must("stand", "table", m.table)
		m.second.refused(wire.NotYourTurn, "move", "table", m.table, "step", m.state().Step, "at", "a1")
		cyd.must("sit", "table", m.table)
		w.pass(3 * time.Minute)
		m.second = cyd
		m.act("a1")
		want(t, "White", m.state().White, "cyd")
		cyd.must("leave", "table", m.table)
		w.pass(122 * time.Second)
		game := m.stored()
		want(t, "the end", game.End+" "+game.Result+" "+game.Nicks[1], "abandon black cyd")
	})
}

func TestEverySpectatorOfACrowdEndsUpWithTheSameTable(t *testing.T) {
	for name, size := range map[string]int{"small": 3, "crowd": crowd + 5} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: game.Spec{Game: "pente"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true})
				watchers := []*tab{m.first, m.second}
				for _, move := range []string{"j10", "j11", "a1", "j12", "j13"} {
					for range size/5 + 1 {
						watcher := w.member(fmt.Sprint("watcher", len(watchers)))
						watcher.must("join", "table", m.table)
						watchers = append(watchers, watcher)
					}
					m.act(move)
				}
				m.first.must("resign", "table", m.table)
				w.pass(3 * time.Second)
				final := m.state()
				want(t, "captures", fmt.Sprint(final.Taken, final.Pairs, len(final.Ratings)), "[{4 [j12 j11]}] [1 0] 2")
				for _, watcher := range watchers {
					if view := watcher.view(m.table); !reflect.DeepEqual(view, final) || watcher.gaps > 0 {
						t.Fatalf("%s, with %d gaps, sees\n%s\nnot\n%s", watcher.nick(), watcher.gaps, wire.Encode(view), wire.Encode(final))
					}
				}
			})
		})
	}
}

func TestBehindABacklogEvenOneSpectatorGetsMergedEvents(t *testing.T) {
	for queued, events := range map[int64]int{0: 5, mergeBacklog + 1: 2} {
		inWorld(t, func(t *testing.T, w *world) {
			m, watcher := w.play(w.member("ann"), w.member("bob"), friendlyGomoku), w.guest()
			watcher.must("join", "table", m.table)
			w.server.queued.Store(queued)
			w.server.with(func() { w.server.writeDelay, watcher.messages = time.Second, nil })
			m.act("h8 a1 i8 a3 j8")
			w.pass(3 * time.Second)
			want(t, "the moves seen", len(watcher.view(m.table).Moves), 5)
			w.server.with(func() {
				want(t, "the events and gaps", fmt.Sprint(len(watcher.messages), watcher.gaps), fmt.Sprint(events, 0))
			})
		})
	}
}

func TestATableWaitsForAHostWhoIsAwaySendingItsLink(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, friend := w.member("ann"), w.guest()
		table := ann.open(friendlyGomoku)
		key := decode[struct{ Key string }](ann.must("link", "table", table)).Key
		ann.close()
		w.pass(linkWait / 2)
		friend.must("join", "table", table, "key", key)
		want(t, "the owner", friend.view(table).Owner, "ann")
		w.pass(linkWait/2 + linger + 2*time.Second)
		want(t, "the owner", friend.view(table).Owner, friend.nick())
	})
}

func TestAStartPressedAtAnEmptyTableWaitsForWhoeverSits(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		meet := func(table int, tab *tab, ops ...string) {
			for _, op := range ops {
				tab.must(op, "table", table)
			}
		}
		table := ann.open(friendlyGomoku)
		meet(table, ann, "sit", "start")
		meet(table, bob, "join", "sit", "start")
		want(t, "status", ann.view(table).Status, wire.Playing)

		meet(table, ann, "resign", "start")
		meet(table, bob, "stand")
		meet(table, cyd, "join", "sit", "start")
		want(t, "status, after a Start meant for somebody else", ann.view(table).Status, wire.Over)
	})
}
