package xmppbot

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

func aCrowdHearsDirectly(t *testing.T, v venue) {
	bot, ann, bob, gone := start(t, v.config), v.player(t), v.player(t), v.player(t)
	bot.crowd = 2
	for _, p := range []*player{ann, bob, gone} {
		bot.admit(p.JID)
	}
	// Enough to fill several windows. The referee hears that they are not there, which here it ignores.
	absent := make([]string, 3*handoutWindow)
	for i := range absent {
		absent[i] = fmt.Sprintf("%d@%s/x", i, v.ticket.Domain)
		bot.live.Load().handout.add(absent[i])
	}
	bot.Evict(gone.JID)
	announce := func(text string) {
		t.Helper()
		if !succeeds(t, func(done link.Done) { bot.Announce([]byte(text), done) }) {
			t.Fatalf("%s was not written", text)
		}
	}
	for n := range 2 {
		text := fmt.Sprintf(`{"lobby":%d}`, n)
		announce(text)
		for _, p := range []*player{ann, bob} {
			if got := hallText(p.await("message", "from", bot.JID())); got != text {
				t.Fatalf("heard %s, want %s", got, text)
			}
		}
	}
	for _, jid := range absent {
		bot.live.Load().handout.remove(jid)
	}
	bot.Send([]string{gone.JID}, []byte(`"first"`), link.Lobby, nil)
	if got := hallText(gone.await("message", "from", bot.JID())); got != `"first"` {
		t.Errorf("a former member heard %s", got)
	}

	// No echo would show that the room has forgotten the bot, so it asks.
	room := bot.live.Load().room
	if _, err := bot.live.Load().ask("get", *bot.lastSeat.Load(), barePing); err != nil {
		t.Fatalf("the room does not answer for the bot's seat: %v", err)
	}
	seat := *bot.lastSeat.Load()
	room.mu.Lock()
	room.seat = bot.room + "/forgotten"
	room.mu.Unlock()
	room.s.out.Push(outbox.Urgent, outbox.Item{Head: bot.stanzas.stanza("presence", "unavailable", "", seat, "")})
	announce(`{"lobby":3}`)
	for next(t, bot.news, "the room to be rebuilt") != "rebuilt" {
		continue
	}
	if *bot.lastSeat.Load() == seat {
		t.Error("the bot has not entered again")
	}

	bot.Evict(bob.JID)
	bot.admit(ann.JID)
	ann.enters(bot.room)
	announce(`{"lobby":4}`)
	if got := ann.hears(); got != `{"lobby":4}` {
		t.Errorf("once the crowd had gone, the room said %s", got)
	}
}

func thoseWithoutASeatHearDirectly(t *testing.T, v venue, seats int) {
	bot := start(t, v.config)
	var last *player
	for range seats { // the referee has one
		last = v.player(t)
		bot.admit(last.JID)
		last.enters(bot.room)
	}
	bot.Announce([]byte(`{"lobby":1}`), nil)
	if got := hallText(last.await("message", "from", bot.JID())); got != `{"lobby":1}` {
		t.Errorf("the last to come heard %s", got)
	}
}
