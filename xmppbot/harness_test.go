package xmppbot

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
)

const patience = time.Minute

// venue is a server as a bot and its players reach it.
type venue struct {
	config Config
	ticket wire.Ticket
}

func builtIn(t testing.TB) venue {
	server := xmppd.New(xmppd.Config{})
	web := httptest.NewServer(server.WebSocket())
	t.Cleanup(web.Close)
	t.Cleanup(server.Close)
	return venue{
		Config{JID: xmppd.ComponentDomain, Password: server.Secret(), Component: true, Dial: server.DialComponent, Room: "hall@" + xmppd.MUCDomain},
		wire.Ticket{Domain: xmppd.AnonymousDomain, WebSocket: "ws" + strings.TrimPrefix(web.URL, "http")},
	}
}

// asAccount and asComponent each name a new room, so that tests can share a server.
func asAccount(server *scratch.XMPPServer) venue {
	return venue{
		Config{
			JID: scratch.Account, Password: scratch.Password, Addr: server.ClientAddr, CAFile: server.CAFile,
			Room: randomName() + "@" + scratch.RoomService, Rate: -1,
		},
		wire.Ticket{Domain: scratch.AnonymousDomain, WebSocket: server.WebSocketURL()},
	}
}

func asComponent(server *scratch.XMPPServer) venue {
	v := asAccount(server)
	v.config.JID, v.config.Component, v.config.Addr = scratch.Component, true, server.ComponentAddr
	return v
}

func next[T any](t testing.TB, from <-chan T, what string) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatalf("waited in vain for %s", what)
		panic("unreachable")
	}
}

// running is a bot and all that its handler has heard.
type running struct {
	*Bot
	t        testing.TB
	news     chan string
	commands chan link.Request
	ended    chan error
	stop     func()
}

func (r *running) Up()                    { r.news <- "up" }
func (r *running) Down(error)             { r.news <- "down" }
func (r *running) Gone(jid string)        { r.news <- "gone " + jid }
func (r *running) RoomRebuilt()           { r.news <- "rebuilt" }
func (r *running) Command(c link.Request) { r.commands <- c }

func launch(t testing.TB, config Config, adjust ...func(*timing)) *running {
	t.Helper()
	config.Log = zerolog.New(zerolog.NewTestWriter(t)).Level(zerolog.WarnLevel)
	bot, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	bot.timing.sweep = patience
	for _, change := range adjust {
		change(&bot.timing)
	}
	ctx, cancel := context.WithCancel(context.Background())
	r := &running{Bot: bot, t: t, news: make(chan string, 1000), commands: make(chan link.Request, 10_000), ended: make(chan error, 1)}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		r.ended <- bot.Run(ctx, r)
	}()
	r.stop = func() { cancel(); <-stopped }
	t.Cleanup(r.stop)
	return r
}

func start(t testing.TB, config Config, adjust ...func(*timing)) *running {
	t.Helper()
	r := launch(t, config, adjust...)
	r.expect("up")
	return r
}

// expect fails unless this is the very next thing that the handler hears.
func (r *running) expect(want string) {
	r.t.Helper()
	select {
	case got := <-r.news:
		if got != want {
			r.t.Fatalf("the handler heard %q, want %q", got, want)
		}
	case err := <-r.ended:
		r.t.Fatalf("waiting for %q, Run returned %v", want, err)
	case <-time.After(patience):
		r.t.Fatalf("the handler did not hear %q", want)
	}
}

// succeeds runs a call of the link and waits for its fate.
func succeeds(t testing.TB, call func(link.Done)) bool {
	t.Helper()
	fate := make(chan bool, 1)
	call(func(_ time.Time, ok bool) { fate <- ok })
	return next(t, fate, "a call's fate")
}

func (r *running) admit(jid string) {
	r.t.Helper()
	if !succeeds(r.t, func(done link.Done) { r.Admit(jid, done) }) {
		r.t.Fatalf("%s was not admitted", jid)
	}
}

func (r *running) ping(jid string, timeout time.Duration) <-chan link.PingResult {
	result := make(chan link.PingResult, 1)
	r.Ping(jid, []byte(`{"seqs":{}}`), link.Play, timeout, func(_ time.Duration, how link.PingResult) { result <- how })
	return result
}

// player is an anonymous session.
type player struct {
	*hallclient.Stream
	t       testing.TB
	stanzas chan xmlstream.Element
}

func (v venue) player(t testing.TB) *player {
	t.Helper()
	stream, err := hallclient.Dial(t.Context(), nil, v.ticket, hallclient.WebSocket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stream.Close)
	p := &player{Stream: stream, t: t, stanzas: make(chan xmlstream.Element, 10_000)}
	go func() {
		for e, err := stream.Next(); err == nil; e, err = stream.Next() {
			p.stanzas <- e.Clone()
		}
	}()
	return p
}

func (p *player) send(name, attributes, content string) {
	p.t.Helper()
	if err := p.Send(fmt.Appendf(nil, "<%s xmlns='jabber:client' %s>%s</%[1]s>", name, attributes, content)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) command(to, id, payload string) {
	p.send("iq", fmt.Sprintf("type='set' id='%s' to='%s'", id, to), string(appendHall(nil, []byte(payload))))
}

// await skips stanzas until one has this name, and an attribute with this value.
func (p *player) await(name, attribute, value string) xmlstream.Element {
	p.t.Helper()
	for {
		if e := next(p.t, p.stanzas, fmt.Sprintf("<%s %s=%q>", name, attribute, value)); e.Is(name) && e.Has(attribute, value) {
			return e
		}
	}
}

func (p *player) enters(room string) bool {
	p.t.Helper()
	seat := room + "/" + randomName()
	p.send("presence", "to='"+seat+"'", "<x xmlns='"+nsMUC+"'/>")
	return p.await("presence", "from", seat).Has("type", "")
}

// hears waits for the room's next announcement.
func (p *player) hears() string {
	p.t.Helper()
	for {
		if text := hallText(p.await("message", "type", "groupchat")); text != "" {
			return text
		}
	}
}

func hallText(e xmlstream.Element) string {
	hall, _ := e.Child("hall", nsHall)
	return string(hall.Text())
}
