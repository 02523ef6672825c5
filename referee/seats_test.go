package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

func (t *tab) link(table int) string {
	return decode[struct{ Key string }](t.must("link", "table", table)).Key
}

func TestAFriendTableWaitsForItsHostAndNeverLocksThemOut(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, friend := w.member("ann"), w.guest()
		table := ann.open(privateGomoku)
		ann.must("sit", "table", table)
		friend.must("join", "table", table, "key", ann.link(table))
		ann.must("start", "table", table)
		friend.must("start", "table", table)
		w.pass(time.Minute)
		ann.must("resign", "table", table)
		ann.close()
		w.pass(linkWait / 2)
		host := func() string {
			view := friend.view(table)
			return fmt.Sprint(view.Owner, " ", view.Seats[0].Nick, " ", view.Seats[0].Offline)
		}
		want(t, "the absent host", host(), "ann ann true")
		ann = ann.connect()
		w.pass(time.Second)
		want(t, "the host", host(), "ann ann false")

		ann.close()
		w.pass(linkWait + linger + 2*time.Second)
		want(t, "the people", friend.view(table).Present, 1)
		ann.connect().must("join", "table", table)
	})
}

func TestAnOldLinkOpensNoLaterTable(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, stranger, friend := w.member("ann"), w.member("stranger"), w.guest()
		table := ann.open(privateGomoku)
		key := ann.link(table)
		ann.must("leave", "table", table)
		want(t, "the number", stranger.open(friendlyGomoku), table)
		friend.refused(wire.NoSuchTable, "join", "table", table, "key", key)
	})
}

func TestAFriendTablesAccessAndStakesAreNotRemembered(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		ann.open(privateGomoku)
		want(t, "the settings", *ann.connect().welcome.Prefs.Last, ratedGomoku)
	})
}

func TestAGuestsKeyOutlastsARestart(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		guest := w.guest()
		m := w.play(guest, w.member("ann"), friendlyGomoku)
		m.act("h8 a1")
		w.kill()
		w.start()
		bob := w.signUp("bob").dial()
		welcome := decode[wire.Welcome](bob.must("hello", "token", bob.token(), "key", guest.welcome.Key))
		want(t, "tables", fmt.Sprint(welcome.Tables), fmt.Sprint([]int{m.table}))
	})
}

func TestAGuestsPlaceGoesToTheMemberWithTheirKey(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, guest := w.member("ann"), w.guest()
		m := w.play(guest, ann, friendlyGomoku)
		m.act("h8 a1")
		greet := func(nick, key string) *tab {
			member := w.signUp(nick).dial()
			member.welcome = decode[wire.Welcome](member.must("hello", "token", member.token(), "key", key))
			return member
		}
		want(t, "a member's key", ann.welcome.Key, "")
		want(t, "tables for a wrong key", len(greet("cyd", guest.welcome.Key+"x").welcome.Tables), 0)

		bob := greet("bob", guest.welcome.Key)
		want(t, "tables", fmt.Sprint(bob.welcome.Tables), fmt.Sprint([]int{m.table}))
		want(t, "the guest's farewell", guest.notices("bye")[0].Reason, "signed-in")
		if m.first == guest {
			m.first = bob
		} else {
			m.second = bob
		}
		w.pass(3 * time.Minute)
		m.act("i8 a2")
		want(t, "the owner", m.state().Owner, "bob")
		ann.must("resign", "table", m.table)
		want(t, "the players", m.stored().Nicks, [2]string{m.first.nick(), m.second.nick()})
	})
}
