package hallclient

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Options configure a Client. The On… functions may be nil, and may be called
// before Connect returns. Those with a payload, and OnTable, run on the
// goroutine that reads: they may call Send but not Do or Close, and must copy
// a payload that they keep.
type Options struct {
	Room      string // the hall's default if empty
	Transport Transport
	NoLobby   bool          // stay out of the XMPP room
	Reconnect bool          // come back after a lost link or referee, until Close or a "bye"
	Follow    bool          // keep snapshots for Table, WaitTable and OnTable, mending gaps
	Timeout   time.Duration // for a command, and for one attempt to connect; 20 s if zero

	// Ticket replaces the site's own Ticket call, for example to go through a proxy.
	Ticket func(context.Context) (wire.Ticket, error)

	OnHello func(wire.Welcome)   // after every hello, the first included
	OnDown  func(cause error)    // the link was lost
	OnEvent func(payload []byte) // every direct message: table events and notices
	OnLobby func(payload []byte) // a wire.Lobby
	OnTable func(wire.Table)     // a snapshot changed, by an event or an answer; implies Follow
}

// Client is one tab in the hall. Its methods may be called from any goroutine.
type Client struct {
	site    *Site
	options Options
	tables  *tables // nil unless following
	stop    context.CancelCauseFunc
	done    chan struct{}

	mu      sync.Mutex
	session *session // the latest, which may have ended
	welcome wire.Welcome
	renewed chan struct{} // closed when session is replaced
	err     error
	bye     error
}

// ErrClosed is the end of a client that was closed.
var ErrClosed = errors.New("the client was closed")

// Connect takes a token, logs in and greets the referee. It tries once, and ctx bounds only that.
func Connect(ctx context.Context, site *Site, options Options) (*Client, error) {
	options.Timeout = cmp.Or(options.Timeout, 20*time.Second)
	if options.Ticket == nil {
		options.Ticket = func(ctx context.Context) (wire.Ticket, error) { return site.Ticket(ctx, options.Room) }
	}
	c := &Client{site: site, options: options, done: make(chan struct{}), renewed: make(chan struct{})}
	if options.Follow || options.OnTable != nil {
		c.tables = newTables(options.OnTable)
	}
	s, err := c.greet(ctx)
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	c.stop = stop
	go c.supervise(life, s)
	return c, nil
}

func (c *Client) greet(ctx context.Context) (*session, error) {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	ticket, err := c.options.Ticket(ctx)
	if err != nil {
		return nil, err
	}
	stream, err := Dial(ctx, c.site.HTTP.Transport, ticket, c.options.Transport)
	if err != nil {
		return nil, err
	}
	s := &session{
		client: c, stream: stream, ticket: ticket, seat: ticket.Room + "/" + rand.Text()[:12],
		owners: map[string]bool{}, pending: map[int]call{}, done: make(chan struct{}),
	}
	go s.read()
	defer context.AfterFunc(ctx, func() { s.fail(ctx.Err()) })()

	greeted := make(chan error, 1)
	s.send(wire.Encode(wire.Command{Op: "hello", Token: ticket.Token}), func(answer []byte, err error) {
		if err == nil {
			err = c.adopt(s, answer)
		}
		greeted <- err
	})
	if err := <-greeted; err != nil {
		s.fail(err)
		<-s.done
		return nil, fmt.Errorf("greet %s: %w", ticket.Referee, err)
	}
	if c.options.OnHello != nil {
		c.options.OnHello(c.Welcome())
	}
	return s, nil
}

// adopt makes a session that was welcomed the current one, before it reads any further.
func (c *Client) adopt(s *session, answer []byte) error {
	var welcome wire.Welcome
	if err := json.Unmarshal(answer, &welcome); err != nil {
		return err
	}
	s.sendPresence(s.ticket.Referee, "")
	if !c.options.NoLobby {
		s.sendPresence(s.seat, "<x xmlns='http://jabber.org/protocol/muc'/>")
	}
	c.tables.reset(s, welcome.Tables)
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.renewed)
	c.session, c.welcome, c.renewed = s, welcome, make(chan struct{})
	return nil
}

func (c *Client) supervise(life context.Context, s *session) {
	defer close(c.done)
	for s != nil {
		c.watch(life, s)
		if c.options.OnDown != nil && life.Err() == nil {
			c.options.OnDown(s.cause)
		}
		c.mu.Lock()
		bye := c.bye
		c.mu.Unlock()
		if bye != nil || !c.options.Reconnect {
			c.stop(cmp.Or(bye, s.cause))
		}
		s = c.reconnect(life)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = context.Cause(life)
}

// quietCheck is how often a reconnecting client looks whether the referee has been heard.
const quietCheck = 10 * time.Second

// watch returns when the session has ended.
func (c *Client) watch(life context.Context, s *session) {
	defer context.AfterFunc(life, func() { s.fail(ErrClosed) })()
	check := time.NewTicker(quietCheck)
	defer check.Stop()
	for {
		select {
		case <-s.done:
			return
		case <-check.C:
			if c.options.Reconnect && !s.heard.Swap(false) {
				s.ping()
			}
		}
	}
}

// reconnect waits a random time before each attempt, so that a crowd comes back spread out.
func (c *Client) reconnect(life context.Context) *session {
	for span := 250 * time.Millisecond; ; span = min(2*span, 3*time.Second) {
		select {
		case <-life.Done():
			return nil
		case <-time.After(mathrand.N(span)):
		}
		if s, err := c.greet(life); err == nil {
			return s
		}
	}
}

func (c *Client) hear(s *session, payload []byte) {
	if wire.IsLobby(payload) { // a crowd's lobby news comes directly
		if c.options.OnLobby != nil {
			c.options.OnLobby(payload)
		}
		return
	}
	if c.options.OnEvent != nil {
		c.options.OnEvent(payload)
	}
	c.tables.apply(s, payload)
	var notice wire.Notice
	if bytes.Contains(payload, []byte(`"bye"`)) && json.Unmarshal(payload, &notice) == nil && notice.Type == "bye" {
		bye := fmt.Errorf("the referee said goodbye: %s", notice.Reason)
		c.mu.Lock()
		c.bye = bye
		c.mu.Unlock()
		s.fail(bye)
	}
}

func (c *Client) current() (*session, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session, c.renewed
}

// Welcome is the answer to the latest hello.
func (c *Client) Welcome() wire.Welcome {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.welcome
}

// Nick is this person's nickname.
func (c *Client) Nick() string { return c.Welcome().Nick }

// Close leaves the hall, and returns when no more callbacks will run.
func (c *Client) Close() {
	c.stop(ErrClosed)
	<-c.done
}

// Err says why the client has ended, or is nil.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}
