package xmppbot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// available has a high priority, so that a client left logged in to the same account takes no messages away.
const available = "<presence><priority>100</priority></presence>"

var (
	_ chat.Connection = (*Chat)(nil)

	errOffline = errors.New("not connected to the Jabber server")
)

// Chat is an ordinary account that talks to people in plain text. It logs in,
// paces itself and reconnects as a Bot does.
type Chat struct {
	bot  *Bot
	live atomic.Pointer[conversation] // nil while offline
	// newContacts bounds how fast strangers can fill the roster. A server asks again at the next login.
	newContacts *rate.Limiter
}

// conversation is a Chat's session.
type conversation struct {
	*session
	chat    *Chat
	handler chat.Handler
	parlour *parlour
}

// NewChat checks the configuration, in which the Room is optional. It does not connect.
func NewChat(config Config) (*Chat, error) {
	bot, err := newBot(config)
	if err == nil && config.Room != "" {
		bot.room, err = config.roomJID()
	}
	if err != nil {
		return nil, forGateway(err)
	}
	return &Chat{bot: bot, newContacts: rate.NewLimiter(0.5, 60)}, nil
}

// gatewayWords turn the advice for a referee into advice for the gateway, which cannot be a component.
var gatewayWords = strings.NewReplacer(
	", or a domain with --xmpp-component", "", ", or with --xmpp-component the component port (5347)", "", "add --xmpp-component, or ", "",
	"--xmpp-", "--jabber-", "HERNA_XMPP_", "HERNA_JABBER_", "the referee", "the gateway", "such as referee@", "such as hall@")

func forGateway(err error) error {
	if err == nil {
		return nil
	}
	return gatewayError{err}
}

type gatewayError struct{ error }

func (e gatewayError) Error() string { return gatewayWords.Replace(e.error.Error()) }
func (e gatewayError) Unwrap() error { return e.error }

// Address is the account's bare JID.
func (c *Chat) Address() string { return bare(c.bot.JID()) }

// Room is the bare JID of the room to sit in, or empty.
func (c *Chat) Room() string { return c.bot.room }

// Run stays logged in until ctx ends.
func (c *Chat) Run(ctx context.Context, handler chat.Handler) {
	c.bot.watch = handler.Online
	_ = c.bot.stayUp(ctx, true, func(error) {}, func(login stream.Options, _ bool) (time.Time, error) {
		v, err := c.open(ctx, login, handler)
		if err != nil {
			return time.Time{}, forGateway(err)
		}
		upSince := time.Now()
		return upSince, forGateway(v.serve())
	})
}

func (c *Chat) open(ctx context.Context, login stream.Options, handler chat.Handler) (*conversation, error) {
	s, err := c.bot.newSession(ctx, login)
	if err != nil {
		return nil, err
	}
	v := &conversation{session: s, chat: c, handler: handler, parlour: newParlour(s)}
	s.start(v.receive)
	s.learnPace()
	return v, nil
}

func (v *conversation) serve() error {
	defer v.close()
	v.chat.live.Store(v)
	defer v.chat.live.Store(nil)
	// A server tells of subscriptions only a session that has asked for the roster.
	_, _ = v.chat.Contacts()
	v.out.Push(outbox.Urgent, outbox.Item{Head: []byte(available)})
	if v.ctx.Err() == nil {
		v.handler.Online(nil)
	}
	if v.bot.room != "" {
		v.parlour.keep(func(err error) { v.handler.InRoom(forGateway(err)) })
	}
	<-v.ctx.Done()
	return context.Cause(v.ctx)
}

// Answer writes to somebody who is waiting.
func (c *Chat) Answer(to, text string) { c.push(link.Normal, c.message("chat", to, text)) }

// Hint writes to a stranger.
func (c *Chat) Hint(to, text string) { c.push(link.Stranger, c.message("chat", to, text)) }

// Deliver returns once the server has the text.
func (c *Chat) Deliver(to, text string) error { return c.confirmed(c.message("chat", to, text)) }

// Announce speaks in the room, and returns once the server has the text.
func (c *Chat) Announce(text string) error {
	if v := c.live.Load(); v == nil || !v.parlour.seated.Load() {
		return fmt.Errorf("not in %s", c.bot.room)
	}
	return c.confirmed(c.message("groupchat", c.bot.room, text))
}

// confirmed follows a stanza with a ping. A server takes them in order, whereas a write succeeds on a dead connection too.
func (c *Chat) confirmed(stanza []byte) error {
	v, fate := c.live.Load(), make(chan bool, 1)
	if v == nil {
		return errOffline
	}
	report := func(_ time.Time, ok bool) { fate <- ok }
	if v.out.Push(link.Lobby, outbox.Item{Head: stanza, Done: report}); !<-fate {
		return errUnsent
	}
	if v.probe(report); !<-fate {
		return errNoAnswer
	}
	return nil
}

func (c *Chat) message(kind, to, text string) []byte {
	return c.bot.stanzas.stanza("message", kind, randomName()+randomName(), to, "<body>"+string(xmlstream.AppendText(nil, text))+"</body>")
}

func (c *Chat) push(p link.Priority, stanza []byte) {
	if v := c.live.Load(); v != nil {
		v.out.Push(p, outbox.Item{Head: stanza})
	}
}
