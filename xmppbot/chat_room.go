package xmppbot

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

// maxOccupants bounds what a room can make us remember. Those beyond it count as unknown.
const maxOccupants = 10_000

// errPromoted asks for entering again, since a room does not tell a new moderator who is there already.
var errPromoted = errors.New("the gateway has become a moderator")

// parlour is a Chat's seat in an open room, where people talk as they like.
type parlour struct {
	s       *session
	jid     string
	seated  atomic.Bool
	entered chan xmlstream.Element // the room's answer to our presence
	lost    chan error

	mu        sync.Mutex
	seat      string
	moderates bool
	occupants map[string]string // real bare JIDs by seat, as far as the room tells them
}

func newParlour(s *session) *parlour {
	return &parlour{s: s, jid: s.bot.room, entered: make(chan xmlstream.Element, 1), lost: make(chan error, 1), occupants: map[string]string{}}
}

// keep takes a seat, and again whenever it is lost, until the session ends.
func (p *parlour) keep(report func(error)) {
	timing := p.s.bot.timing
	for delay := timing.knock; ; delay = min(2*delay, 150*timing.lastRetry) {
		since := time.Now()
		_, fault := p.enter(p.s.bot.login.JID.Node)
		if fault == nil {
			p.seated.Store(true)
			report(nil)
			fault = p.awaitLoss()
			p.seated.Store(false)
		}
		if p.s.ctx.Err() != nil {
			return
		}
		if errors.Is(fault, errPromoted) {
			p.s.out.Push(outbox.Urgent, outbox.Item{Head: p.s.bot.stanzas.stanza("presence", "unavailable", "", *p.s.bot.lastSeat.Load(), "")})
		} else {
			report(fault)
		}
		if time.Since(since) > 4*timing.echo {
			delay = timing.knock
		}
		if !sleep(p.s.ctx, delay) {
			return
		}
	}
}

// awaitLoss pings our own seat now and then (XEP-0410), since a room that restarts tells nobody.
func (p *parlour) awaitLoss() error {
	for {
		select {
		case <-p.s.ctx.Done():
			return p.s.ctx.Err()
		case cause := <-p.lost:
			return cause
		case <-time.After(4 * p.s.bot.timing.echo):
			if _, err := p.s.ask("get", *p.s.bot.lastSeat.Load(), barePing); unseated(err) {
				return fmt.Errorf("%s no longer knows the gateway: %w", p.jid, err)
			}
		}
	}
}

// receive takes a stanza from the room or one of its seats, and returns what somebody else has just said.
// Presence and messages come in one order, so a nickname that changes hands is never taken for its last holder.
func (p *parlour) receive(e xmlstream.Element, from string) (chat.Message, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if e.Is("presence") {
		p.receivePresence(e, from)
		return chat.Message{}, false
	}
	if e.Has("type", "error") && from == p.jid && unseated(refusedError(condition(e))) {
		offer(p.lost, fmt.Errorf("%s refused an announcement: %s", p.jid, condition(e)))
	}
	message, ok := typed(e)
	_, message.Nick, _ = strings.Cut(from, "/")
	message.From = p.occupants[from]
	return message, ok && !message.Late && message.Nick != "" && from != p.seat && message.From != bare(p.s.jid)
}

func (p *parlour) receivePresence(e xmlstream.Element, from string) {
	delete(p.occupants, from)
	present := e.Has("type", "")
	if jid := realJID(e); present && jid != "" && len(p.occupants) < maxOccupants {
		p.occupants[from] = jid
	}
	switch {
	case from != p.seat && (from != p.jid || !e.Has("type", "error")):
	case e.Has("type", "unavailable"):
		offer(p.lost, errors.New("the gateway was put out of "+p.jid+", or the room has closed"))
	case p.seated.Load() && !p.moderates && occupantOf(e).Has("role", "moderator"):
		offer(p.lost, errPromoted)
	default:
		p.moderates = occupantOf(e).Has("role", "moderator")
		offer(p.entered, e.Clone())
	}
}

// realJID is whom the room names as an occupant. The room adds one such element,
// so with two, one is the occupant's own claim, and neither is believed.
func realJID(presence xmlstream.Element) string {
	claims := 0
	for child := range presence.Children() {
		if child.Is("x") && child.In(nsUser) {
			claims++
		}
	}
	if claims != 1 {
		return ""
	}
	return person(occupantOf(presence).Attr("jid"))
}

// hasStatus reports whether a room's presence carries a code of XEP-0045.
func hasStatus(presence xmlstream.Element, code string) bool {
	x, _ := presence.Child("x", nsUser)
	for child := range x.Children() {
		if child.Is("status") && child.Has("code", code) {
			return true
		}
	}
	return false
}
