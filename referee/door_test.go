package referee

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/users"
)

func TestOnlyAFreshTokenFromTheAnonymousDomainAdmits(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.signUp("ann")
		owner, thief, token := ann.dial(), ann.dial(), ann.token()
		owner.refused(wire.NotAuthenticated, "state", "table", 1)
		owner.refused(wire.BadToken, "hello", "token", "invented")
		owner.refused(wire.BadToken, "hello")

		outsider := &tab{user: ann, jid: "ann@elsewhere/x@anon", answers: map[string]chan answer{}}
		w.server.attach(outsider)
		outsider.refused(wire.BadToken, "hello", "token", token)

		want(t, "nick", decode[wire.Welcome](owner.must("hello", "token", token)).Nick, "ann")
		owner.must("hello", "token", token)
		thief.refused(wire.BadToken, "hello", "token", token)
		w.server.with(func() {
			want(t, "the owner's membership", w.server.members[owner.jid], true)
			want(t, "members", len(w.server.members), 1)
		})
		owner.close()
		w.server.with(func() { want(t, "members after leaving", len(w.server.members), 0) })
	})
}

func TestOneTokenSentByTwoAtOnceAdmitsOne(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.signUp("ann")
		hello := wire.Encode(wire.Command{Op: "hello", Token: ann.token()})
		var answers []<-chan answer
		for range 6 {
			answers = append(answers, w.server.request(ann.dial(), hello))
		}
		admitted := 0
		for _, a := range answers {
			if (<-a).err == nil {
				admitted++
			}
		}
		want(t, "admitted", admitted, 1)
	})
}

func TestAGreetingReplacedByABadOneLeavesNoMember(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.signUp("ann")
		token, tab := ann.token(), ann.dial()
		w.server.with(func() {
			w.server.onAdmit = func() {
				referee := w.server.link.handler
				referee.Gone(tab.jid)
				tab.answers["bad"] = make(chan answer, 1)
				referee.Command(link.Request{From: tab.jid, ID: "bad", Payload: []byte(`{"op":"hello","token":"bad"}`), Received: time.Now()})
			}
		})
		w.server.request(tab, wire.Encode(wire.Command{Op: "hello", Token: token}))
		w.pass(time.Second)
		w.server.with(func() { want(t, "members of the room", len(w.server.members), 0) })
	})
}

func TestLoggingOutEndsTheBinding(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		w.check(users.EndSession(t.Context(), w.store, ann.session))
		w.pass(time.Second)
		want(t, "reason", ann.notices("bye")[0].Reason, "logout")
		ann.refused(wire.NotAuthenticated, "ping")
	})
}

func TestTheQuietestTabMakesWayForOneTooMany(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		first := w.member("ann")
		for range maxSessionsEach {
			first.connect()
		}
		want(t, "reason", first.notices("bye")[0].Reason, "replaced")
	})
}

func TestMalformedCommandsChangeNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		before := m.state()
		for _, payload := range []string{
			``, `{not json`, `[]`, `null`, `{}`, `{"op":7}`, `{"op":"dance"}`, `{"op":"move"}`, "{\"op\":\"say\",\"text\":\"\xff\"}",
			`{"op":"move","table":1,"at":"h8"}`, `{"op":"move","table":1,"step":0}`, `{"op":"move","table":"1","step":0,"at":"h8"}`,
			`{"op":"move","table":1,"step":0,"at":"choose:black"}`, `{"op":"choose","table":1,"step":0}`,
			`{"op":"open"}`, `{"op":"open","game":"chess","minutes":5}`, `{"op":"open","game":"gomoku","opening":"rif","minutes":5}`,
			`{"op":"open","game":"gomoku","minutes":0}`, `{"op":"open","game":"gomoku","minutes":1000}`,
			`{"op":"open","game":"gomoku","minutes":5,"increment":-1}`, `{"op":"open","game":"gomoku","minutes":5,"minRating":1201}`,
			`{"op":"open","game":"renju","minutes":5,"rated":true,"showFouls":true}`,
			`{"op":"players","offset":-1}`, `{"op":"tables","sort":"luck"}`, `{"op":"prefs","prefs":{"look":"neon"}}`,
			`{"op":"say","text":"` + strings.Repeat("x", wire.MaxCommandBytes) + `"}`,
		} {
			if _, err := m.first.send([]byte(payload)); !errors.Is(err, wire.BadRequest) {
				t.Errorf("%.60s gave %v", payload, err)
			}
		}
		after := m.state()
		want(t, "seq", after.Seq, before.Seq)
		want(t, "step", after.Step, before.Step)
	})
}

func TestAFloodOfCommandsIsRefusedAndSlowsNobodyElse(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		var answers []<-chan answer
		for range 2 * commandBurst {
			answers = append(answers, w.server.request(ann, []byte(`{"op":"ping"}`)))
		}
		limited := 0
		for _, a := range answers {
			if errors.Is((<-a).err, wire.RateLimited) {
				limited++
			}
		}
		want(t, "refused", limited, commandBurst)
		bob.must("ping")
	})
}

func throttle(rate int) func(*world) {
	return func(w *world) { w.server.rate, w.server.bytes = rate, map[link.Priority]int{} }
}

func TestFloodsTakeOnlyTheirShareOfAThrottledLink(t *testing.T) {
	const rate, seconds = 3000, 60
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		stranger := w.signUp("eve").dial()
		w.server.with(func() { clear(w.server.bytes) })
		for range seconds * 20 {
			w.server.request(stranger, []byte(`{"op":"state","table":1}`))
			w.server.request(m.first, []byte(`{"op":"state","table":1}`))
			time.Sleep(50 * time.Millisecond)
		}
		w.server.with(func() {
			if spent := w.server.bytes[link.Stranger]; spent == 0 || spent > rate*seconds/20 {
				t.Errorf("strangers cost %d bytes", spent)
			}
			if spent := w.server.bytes[link.Normal]; spent > rate*seconds/5 {
				t.Errorf("one person cost %d bytes", spent)
			}
		})
		if _, err := m.first.act(m.table, m.second.state(m.table).Step, "h8"); err != nil {
			t.Errorf("a player past their budget cannot move: %v", err)
		}
	}, throttle(rate))
}

func TestAThrottledHallDeclinesGamesItCannotCarry(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		running := w.play(w.guest(), w.guest(), friendlyGomoku)
		ann := w.guest()
		table := ann.open(friendlyGomoku)
		ann.must("sit", "table", table)
		ann.refused(wire.HallFull, "start", "table", table)
		ann.refused(wire.HallFull, "seek", settingsFields(friendlyGomoku)...)
		running.first.must("resign", "table", running.table)
		ann.must("start", "table", table)
	}, throttle(200))
}

func TestOnAThrottledLinkPagesNeverLockAPlayerOut(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for range 40 {
			w.guest()
		}
		ann := w.member("ann")
		page := decode[wire.Page[wire.PlayerRow]](ann.must("players"))
		want(t, "the page", [3]int{page.Total, page.Limit, len(page.Rows)}, [3]int{41, 30, 30})
		var err error
		for err == nil {
			_, err = ann.do("players")
		}
		want(t, "the refusal", errors.Is(err, wire.RateLimited), true)
		ann.connect().open(friendlyGomoku)
	}, throttle(3000))
}

func TestACommandPaysForTheEventsThatItCauses(t *testing.T) {
	const rate, seconds = 3000, 60
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), friendlyGomoku)
		for range 10 {
			m.second.connect()
		}
		w.server.with(func() { clear(w.server.bytes) })
		for i := range seconds * 10 {
			w.server.request(m.first, wire.Encode(wire.Command{Op: "focus", Hidden: i%2 == 0}))
			time.Sleep(100 * time.Millisecond)
		}
		w.server.with(func() {
			if spent := w.server.bytes[link.Play]; spent > rate*seconds/4 {
				t.Errorf("one person caused %d bytes", spent)
			}
		})
	}, throttle(rate))
}
