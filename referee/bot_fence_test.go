package referee

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

// playBot starts a game that the person opens.
func (w *world) playBot(person, bot *tab) *match {
	w.t.Helper()
	m := w.play(person, bot, friendlyGomoku)
	if m.first == bot {
		person.must("resign", "table", m.table)
		person.must("start", "table", m.table)
		bot.must("start", "table", m.table)
		m.first, m.second = person, bot
	}
	return m
}

func (t *tab) fenced(reason, op string, fields ...any) {
	t.w.t.Helper()
	_, err := t.do(op, fields...)
	if refusal, _ := errors.AsType[wire.Refusal](err); refusal.Code != wire.NotAllowed || refusal.Reason != reason {
		t.w.t.Fatalf("%s: %s %v gave %v, want %s", t.nick(), op, fields, err, reason)
	}
}

func (m *match) fenced(reason, at string) {
	m.w.t.Helper()
	m.decider().fenced(reason, "move", "table", m.table, "step", m.state().Step, "at", at)
}

func TestARatedGamesPlayerCannotAskABot(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		bot := bob.bot()
		bot.must("terms", "terms", wire.Terms{Games: []string{"gomoku"}})
		copied, another := w.playBot(ann, bot), w.playBot(w.guest(), bot)
		step := copied.state().Step
		copied.act("h8")
		rated := w.play(ann, bob, ratedGomoku)

		ann.must("move", "table", copied.table, "step", step, "at", "h8") // a repeat
		copied.act("a1")                                                  // the bot's, though its owner plays too
		copied.fenced(wire.BotWhileRated, "i8")
		ann.refused(wire.IllegalMove, "move", "table", copied.table, "step", copied.state().Step, "at", "h8")
		ann.fenced(wire.BotWhileRated, "challenge", settingsFields(friendlyGomoku, "nick", bot.nick())...)
		w.pass(time.Second)
		another.act("h8 a1")
		ann.must("resign", "table", rated.table)
		copied.act("i8 a2 j8 a3 k8 a4")

		w.play(ann, bob, ratedGomoku)
		copied.act("l8")
		want(t, "the end", copied.state().End, "five")
		ann.fenced(wire.BotWhileRated, "start", "table", copied.table)
	})
}

func TestARatedGameInAnotherRoomKeepsItsPlayerFromABot(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		copied := w.playBot(ann, bob.bot())
		rated := storetest.Won("elsewhere", ann.account, bob.account)
		rated.Room = "other"
		lease, err := leases.Acquire(t.Context(), w.store, leases.Request{Room: rated.Room, JID: "referee@other", TTL: time.Minute})
		w.check(err)
		_, err = lease.Commit(t.Context(), &leases.Batch{Started: []played.Game{rated}})
		w.check(err)
		w.pass(time.Second)
		copied.fenced(wire.BotWhileRated, "h8")
	})
}

func TestNobodyShowsABotThePositionOfARatedGame(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ann, guest := w.member("ann"), w.guest()
		rated := w.play(ann, w.member("bob"), ratedGomoku)
		copied, friends := w.playBot(guest, ann.bot()), w.play(guest, w.guest(), friendlyGomoku)
		rated.act("h8 a1 i8 a3 j9 a5 k11")
		w.pass(time.Second)
		friends.act("h8 a1 i8 a3 j9 a5 k11")
		copied.act("h8 o1 g8 o3 f9 o5") // mirrored
		copied.fenced(wire.BotInPlay, "E11")
		rated.act("b2")
		w.pass(time.Second)
		copied.act("e11 n2") // a bot's move into that position asks no engine
	})
}
