package referee

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/gateway"
)

const (
	janasJID   = "jana@example.org"
	jabberRoom = "club@muc.example.org"
)

// fakeJabber is the gateway's account. It keeps what the gateway has said, by addressee.
type fakeJabber struct {
	mu      sync.Mutex
	handler chat.Handler // nil while logged out
	said    map[string]string
	broken  bool
}

func (*fakeJabber) Address() string { return "hall@example.org" }
func (*fakeJabber) Room() string    { return jabberRoom }

func (f *fakeJabber) Run(ctx context.Context, h chat.Handler) {
	f.locked(func() { f.handler = h })
	h.Online(nil)
	h.InRoom(nil)
	<-ctx.Done()
	f.locked(func() { f.handler = nil })
}

func (f *fakeJabber) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fakeJabber) Deliver(to, text string) (err error) {
	f.locked(func() {
		if f.broken {
			err = errors.New("connection lost")
		} else {
			f.said[to] += text + "\n"
		}
	})
	return err
}

func (f *fakeJabber) Answer(to, text string)     { _ = f.Deliver(to, text) }
func (f *fakeJabber) Hint(to, text string)       { _ = f.Deliver(to, text) }
func (f *fakeJabber) Announce(text string) error { return f.Deliver(jabberRoom, text) }
func (*fakeJabber) Befriend(string)              {}
func (*fakeJabber) Contacts() ([]string, error)  { return nil, nil }
func (*fakeJabber) Forget(string) error          { return nil }

// chatting is a hall with a gateway, to which Jana has linked her address.
type chatting struct {
	*calendar
	*fakeJabber
	stopGateway func()
	ids         int
}

func inChat(t *testing.T, test func(*testing.T, *chatting)) {
	t.Helper()
	inCalendar(t, func(t *testing.T, calendar *calendar) {
		c := &chatting{calendar: calendar}
		c.fakeJabber, c.stopGateway = c.startGateway("first")
		defer func() { c.stopGateway() }()
		c.link(c.jana, janasJID)
		test(t, c)
	})
}

func (c *chatting) startGateway(holder string) (*fakeJabber, func()) {
	account, done := &fakeJabber{said: map[string]string{}}, make(chan struct{})
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(done)
		RunGateway(ctx, GatewayConfig{
			Store: c.store, Log: c.config.Log, Health: new(health.Board), Connection: account,
			Holder: holder, SiteURL: "https://hall.example", Language: "en", HomeRoom: "main",
		})
	}()
	c.pass(time.Second)
	return account, func() { cancel(); <-done }
}

func (c *chatting) code(u *user) string {
	code, err := gateway.NewCode(c.t.Context(), c.store, u.account.ID)
	c.check(err)
	return code
}

func (c *chatting) link(u *user, jid string) {
	c.t.Helper()
	c.send(chat.Message{From: jid, Text: "Link " + c.code(u)})
	c.hears(jid, "now plays as "+u.nick())
}

// post hands the gateway a message, with a new id unless it has one.
func (c *chatting) post(m chat.Message) {
	if c.ids++; m.ID == "" {
		m.ID = fmt.Sprint("id", c.ids)
	}
	m.Received = time.Now()
	c.handler.Message(m)
}

func (c *chatting) send(m chat.Message) {
	c.post(m)
	c.pass(4 * time.Second)
}

// types has Jana send a text, and checks the answer.
func (c *chatting) types(text string, wanted ...string) {
	c.t.Helper()
	c.send(chat.Message{From: janasJID, Text: text})
	c.hears(janasJID, wanted...)
}

// hears checks all that has been said to somebody since the last check. With no texts, that must be nothing.
func (c *chatting) hears(jid string, wanted ...string) (said string) {
	c.t.Helper()
	c.locked(func() { said, c.said[jid] = c.said[jid], "" })
	if len(wanted) == 0 && said != "" || strings.Contains(said, "jabber.") || strings.Contains(said, "{") {
		c.t.Fatalf("%s was told:\n%s", jid, said)
	}
	for _, text := range wanted {
		if !strings.Contains(said, text) {
			c.t.Fatalf("%s was not told %q, but:\n%s", jid, text, said)
		}
	}
	return said
}

// elsewhere acts in a game as a browser would.
func (c *chatting) elsewhere(u *user, code string, actions ...string) {
	c.t.Helper()
	browser := u.connect()
	table := browser.visit(code).Table
	for _, action := range actions {
		_, err := browser.act(table, browser.state(table).Step, action)
		c.check(err)
	}
	browser.must("leave", "table", table)
	browser.close()
	c.pass(4 * time.Second)
}

func (c *chatting) wantActions(code, wanted string) {
	c.t.Helper()
	g, err := correspondence.Find(c.t.Context(), c.store, code)
	c.check(err)
	var actions []string
	for _, line := range g.Actions {
		actions = append(actions, line.Text)
	}
	want(c.t, "the log of "+code, strings.Join(actions, " "), wanted)
}
