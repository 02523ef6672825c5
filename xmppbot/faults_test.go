package xmppbot

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// tap sits between a bot and the built-in server, to do what a well-behaved server never does.
type tap struct {
	mu      sync.Mutex
	toBot   net.Conn
	drop    atomic.Pointer[func(xmlstream.Element) bool] // of what the server sends
	stalled atomic.Bool                                  // the current connection takes no more bytes
}

func tapped(v *venue) *tap {
	tap, dial := &tap{}, v.config.Dial
	v.config.Dial = func(ctx context.Context) (net.Conn, error) {
		server, err := dial(ctx)
		if err != nil {
			return nil, err
		}
		bot, ours := net.Pipe()
		tap.mu.Lock()
		defer tap.mu.Unlock()
		tap.toBot = ours
		go tap.fromBot(ours, server)
		go tap.fromServer(server, ours)
		return bot, nil
	}
	return tap
}

func (tap *tap) fromBot(bot, server net.Conn) {
	buffer := make([]byte, 4096)
	for {
		n, err := bot.Read(buffer)
		if tap.stalled.Swap(false) {
			return
		}
		if _, _ = server.Write(buffer[:n]); err != nil {
			server.Close()
			return
		}
	}
}

func (tap *tap) fromServer(server, bot net.Conn) {
	defer bot.Close()
	defer server.Close()
	reader := xmlstream.NewReader(server, xmlstream.Limits{Size: 1 << 20, Depth: 32})
	for e, err := reader.Open(); err == nil; e, err = reader.Next() {
		if drop := tap.drop.Load(); drop == nil || !(*drop)(e) {
			_, _ = bot.Write(e.Raw)
		}
	}
}

func (tap *tap) conn() net.Conn {
	tap.mu.Lock()
	defer tap.mu.Unlock()
	return tap.toBot
}

func (tap *tap) inject(format string, args ...any) {
	_, _ = io.WriteString(tap.conn(), fmt.Sprintf(format, args...))
}

func TestWhatAServerMayPassOnCannotStopTheBot(t *testing.T) {
	v := builtIn(t)
	tap := tapped(&v)
	bot := start(t, v.config)
	for _, stanza := range awkward {
		tap.inject("<%s %s from='x@y/z' to='%s'>%s</%[1]s>", stanza[0], stanza[1], bot.JID(), stanza[2])
	}
	for _, content := range []string{
		strings.Repeat("<a>", 11_000) + strings.Repeat("</a>", 11_000),
		hallOpen + strings.Repeat("x", maxCommandBytes) + hallClose,
		"<jméno/>",
	} {
		tap.inject("<iq type='set' id='1' from='x@y/z' to='%s'>%s</iq>", bot.JID(), content)
	}
	const command = hallOpen + "{}" + hallClose
	tap.inject("<iq type='set' id='2' from='%s/nick' to='%s'>%s</iq>", bot.room, bot.JID(), command)
	tap.inject("<presence type='unavailable' from='%s/nick' to='%s'/>", bot.room, bot.JID())
	tap.inject("<message type='error' from='x@y/busy' to='%s'><error type='wait'/></message>", bot.JID())
	tap.inject("<message type='error' from='x@y/z' to='%s'><error type='cancel'/></message>", bot.JID())
	tap.inject("<iq xmlns:q='urn:q' q:from='a@b/c' type='set' id='3' from='x@y/z' to='%s'>%s</iq>", bot.JID(), command)

	if got := next(t, bot.commands, "a command"); got.ID != "3" || got.From != "x@y/z" {
		t.Errorf("the first command is %+v", got)
	}
	bot.expect("gone x@y/z")
}

func TestOnlyTheOneAskedCanAnswer(t *testing.T) {
	v := builtIn(t)
	bot, ann, mallory := start(t, v.config), v.player(t), v.player(t)
	result := bot.ping(ann.JID, patience)
	id := ann.await("iq", "type", "get").Attr("id")
	mallory.send("iq", fmt.Sprintf("type='result' id='%s' to='%s'", id, bot.JID()), "")
	mallory.command(bot.JID(), "1", "{}")
	next(t, bot.commands, "the command behind the false answer")
	if len(result) > 0 {
		t.Fatal("a third party answered the ping")
	}
	bot.stop()
	if how := next(t, result, "the ping"); how != link.Unsent {
		t.Errorf("a ping cut off by the link's end ended as %d", how)
	}
}

func TestStrangersGetFewAnswers(t *testing.T) {
	v := builtIn(t)
	v.config.Rate = 1 << 20
	bot, mallory := start(t, v.config), v.player(t)
	began := time.Now()
	for range 200 {
		mallory.send("iq", "type='get' id='p' to='"+bot.JID()+"'", barePing)
	}
	mallory.command(bot.JID(), "last", "{}")
	bot.Answer(next(t, bot.commands, "a command"), nil, link.Stranger)
	answers := 0
	for !mallory.await("iq", "type", "result").Has("id", "last") {
		answers++
	}
	if most := 6 + int(time.Since(began).Seconds()); answers == 0 || answers > most {
		t.Errorf("200 pings got %d answers, want 1 to %d", answers, most)
	}
}

func TestADeadRefereesAddressGivesAnError(t *testing.T) {
	v := builtIn(t)
	bot, ann := start(t, v.config), v.player(t)
	old := bare(bot.JID()) + "/old"
	ann.command(old, "1", "{}")
	if got := ann.await("iq", "id", "1"); !got.Has("type", "error") || !got.Has("from", old) || len(bot.commands) > 0 {
		t.Errorf("got %s", got.Raw)
	}
}

func TestRoomIsRebuiltWhenItsEchoStops(t *testing.T) {
	v := builtIn(t)
	tap := tapped(&v)
	bot := start(t, v.config, func(t *timing) { t.echo = 50 * time.Millisecond })
	tap.drop.Store(new(func(e xmlstream.Element) bool { return e.Has("type", "groupchat") }))
	bot.Announce([]byte("{}"), nil)
	bot.expect("rebuilt")
}

func TestUnansweredEntryIsRepeated(t *testing.T) {
	v := builtIn(t)
	var dropped atomic.Bool
	tapped(&v).drop.Store(new(func(e xmlstream.Element) bool { return e.Is("presence") && !dropped.Swap(true) }))
	start(t, v.config, func(t *timing) { t.knock = time.Millisecond })
	if !dropped.Load() {
		t.Error("the room's first answer was not dropped")
	}
}

func TestEchoKeepsTheRoom(t *testing.T) {
	bot := start(t, builtIn(t).config)
	succeeds(t, func(done link.Done) { bot.Announce([]byte("{}"), done) })
	succeeds(t, bot.Probe)
	room := bot.live.Load().room
	room.mu.Lock()
	defer room.mu.Unlock()
	if !room.echoDue.IsZero() {
		t.Error("the echo was not noticed")
	}
}

func TestCutConnectionComesBack(t *testing.T) {
	v := builtIn(t)
	tap := tapped(&v)
	bot, ann := start(t, v.config), v.player(t)
	for range 3 {
		tap.conn().Close()
		bot.expect("down")
		bot.expect("up")
		ann.command(bot.JID(), "1", "{}")
		next(t, bot.commands, "a command")
	}
}

func TestSilentServerIsGivenUp(t *testing.T) {
	t.Parallel()
	v := builtIn(t)
	tap := tapped(&v)
	bot := start(t, v.config, func(t *timing) { t.silence = 2 * time.Second })
	tap.stalled.Store(true)
	if succeeds(t, bot.Probe) {
		t.Error("a probe succeeded through a stalled connection")
	}
	bot.expect("down")
	tap.conn().Close()
}

func TestEverythingFailsAtOnceWhileDown(t *testing.T) {
	bot, err := New(builtIn(t).config)
	if err != nil {
		t.Fatal(err)
	}
	failures := 0
	count := func(_ time.Time, ok bool) {
		if !ok {
			failures++
		}
	}
	bot.Send([]string{"a@b/c"}, nil, link.Play, count)
	bot.Announce(nil, count)
	bot.Probe(count)
	bot.Admit("a@b/c", count)
	bot.Ping("a@b/c", nil, link.Play, time.Hour, func(_ time.Duration, how link.PingResult) { count(time.Time{}, how != link.Unsent) })
	if failures != 5 {
		t.Errorf("%d of 5 calls failed at once", failures)
	}
}
