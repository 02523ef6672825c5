package xmppbot

import (
	"io"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

// relay answers each command and tells an opponent, as the referee does with a move.
type relay struct {
	link.Handler
	bot *Bot
}

func (r relay) Command(c link.Request) {
	event := []byte(`{"table":3,"seq":14,"step":9,"add":["h8"],"turn":"white_player","clocks":[291200,298000]}`)
	r.bot.Answer(c, event, link.Play)
	r.bot.Send([]string{"opponent@herna/tab"}, event, link.Play, nil)
}

// BenchmarkMove is the link's own work for one move, without the socket.
func BenchmarkMove(b *testing.B) {
	bot, err := New(builtIn(b).config)
	if err != nil {
		b.Fatal(err)
	}
	s := &session{bot: bot, jid: bot.JID(), out: outbox.New(), inbox: inbox{handler: relay{bot: bot}, up: true}}
	bot.live.Store(s)
	move := speakingAs("player@herna/tab").stanza("iq", "set", "17", bot.JID(), hallOpen+`{"op":"move","table":3,"step":8,"at":"h8"}`+hallClose)
	var batch []outbox.Item
	var buffer []byte
	b.ReportAllocs()
	for b.Loop() {
		element, _ := xmlstream.Parse(move)
		s.receive(element)
		batch, _ = s.out.Take(time.Now(), batch[:0])
		buffer, _ = writeBatch(io.Discard, batch, buffer[:0])
	}
}
