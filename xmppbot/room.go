package xmppbot

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

// room keeps the bot in its room, and everybody else quiet there.
type room struct {
	s       *session
	jid     string
	members *members
	ready   atomic.Bool
	seats   atomic.Int64           // its occupant limit, ours included; 0 if it names none
	entered chan xmlstream.Element // the room's answer to our presence
	lost    chan error
	// removals bounds what members can make us spend by speaking.
	removals *rate.Limiter

	mu      sync.Mutex
	seat    string          // our occupant JID
	echoDue time.Time       // zero unless an announcement awaits its echo
	spared  map[string]bool // seats of owners and admins, and of speakers already being removed
}

func newRoom(s *session) *room {
	return &room{
		s: s, jid: s.bot.room, members: newMembers(s), removals: rate.NewLimiter(5, 20),
		entered: make(chan xmlstream.Element, 1), lost: make(chan error, 1), spared: map[string]bool{},
	}
}

// keep rebuilds the room whenever it is lost, until the session ends.
// A fault means that it is lost already.
func (r *room) keep(fault error) {
	s := r.s
	for delay := s.bot.timing.firstRetry; ; delay = min(2*delay, 15*s.bot.timing.lastRetry) {
		if fault == nil {
			since := time.Now()
			if fault = r.awaitLoss(); time.Since(since) > s.bot.timing.echo {
				delay = s.bot.timing.firstRetry
			}
		}
		r.ready.Store(false)
		if s.ctx.Err() != nil {
			return
		}
		s.bot.log.Error().Err(fault).Str("room", r.jid).Msg("the room is lost; games go on while it is rebuilt")
		if !sleep(s.ctx, delay) {
			return
		}
		if fault = r.establish(); fault == nil {
			s.inbox.deliver(link.Handler.RoomRebuilt)
		}
	}
}

func (r *room) awaitLoss() error {
	check := time.NewTicker(r.s.bot.timing.echo / 10)
	defer check.Stop()
	for {
		select {
		case <-r.s.ctx.Done():
			return r.s.ctx.Err()
		case cause := <-r.lost:
			return cause
		case now := <-check.C:
			r.mu.Lock()
			due := r.echoDue
			r.mu.Unlock()
			if !due.IsZero() && now.After(due) {
				return errors.New("the room no longer echoes announcements")
			}
		}
	}
}

func (r *room) expectEcho(written time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.echoDue.IsZero() {
		r.echoDue = written.Add(r.s.bot.timing.echo)
	}
}

// checkSeat stands in for the echo of an announcement that the room does not carry (XEP-0410).
func (r *room) checkSeat() {
	r.mu.Lock()
	seat := r.seat
	r.mu.Unlock()
	r.s.call(link.Normal, "get", seat, barePing, r.s.bot.timing.echo, func(_ xmlstream.Element, _ time.Duration, err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if unseated(err) && seat == r.seat {
			offer(r.lost, fmt.Errorf("the room no longer knows the referee: %w", err))
		}
	})
}

// unseated reads the answer to a ping of one's own seat. Any other refusal may only mean that the room relays no pings.
func unseated(err error) bool {
	refusal, _ := errors.AsType[refusedError](err)
	return refusal == "not-acceptable" || refusal == "item-not-found" || refusal == "gone" || errors.Is(err, errNoAnswer)
}

// receive takes a presence or a message from the room or one of its seats.
func (r *room) receive(e xmlstream.Element, from string) {
	if e.Is("presence") {
		r.receivePresence(e, from)
		return
	}
	if e.Has("type", "error") && from == r.jid {
		// An announcement that is too long or too early is only that one's loss; the echo tells the rest.
		if cause := condition(e); cause == "item-not-found" || cause == "gone" {
			offer(r.lost, errors.New("the room refused an announcement: "+cause))
		}
		return
	}
	if !e.Has("type", "groupchat") || from == r.jid {
		return
	}
	r.mu.Lock()
	ours := from == r.seat
	if ours {
		r.echoDue = time.Time{}
	}
	remove := !ours && r.ready.Load() && !r.spared[from] && r.removals.Allow()
	if remove {
		r.spared[from] = true
	}
	r.mu.Unlock()
	if remove {
		r.remove(from)
	}
}

func (r *room) receivePresence(e xmlstream.Element, from string) {
	occupant, present := occupantOf(e), e.Has("type", "")
	staff := occupant.Has("affiliation", "owner") || occupant.Has("affiliation", "admin")
	r.mu.Lock()
	ours := from == r.seat
	if present && staff {
		r.spared[from] = true
	} else if !present {
		delete(r.spared, from)
	}
	r.mu.Unlock()

	switch jid := occupant.Attr("jid"); {
	case ours && !r.ready.Load():
		offer(r.entered, e.Clone())
	case ours && (!present || !occupant.Has("affiliation", "owner")):
		offer(r.lost, errors.New("the referee was put out of the room, or is no longer its owner"))
	case present && r.s.bot.login.Component && jid != r.s.jid && bare(jid) == bare(r.s.jid):
		// No server clears a dead component's seat, and its successor would get everything twice.
		r.s.out.Push(outbox.Urgent, outbox.Item{Head: speakingAs(jid).stanza("presence", "unavailable", "", from, "")})
	}
}

// remove revokes a speaker's membership by nickname, since members' JIDs are not
// broadcast. A room that cannot do so is asked for a plain kick.
func (r *room) remove(seat string) {
	_, nick, _ := strings.Cut(seat, "/")
	r.s.bot.log.Info().Str("room", r.jid).Msg("removing a member who spoke in the room")
	set := func(key string, done answered) {
		r.s.call(link.Normal, "set", r.jid, query(nsAdmin, item("nick", nick, key, "none")), r.s.bot.timing.answer, done)
	}
	set("affiliation", func(_ xmlstream.Element, _ time.Duration, err error) {
		if _, refused := errors.AsType[refusedError](err); refused {
			set("role", func(xmlstream.Element, time.Duration, error) {})
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.spared, seat)
	})
}

func occupantOf(presence xmlstream.Element) xmlstream.Element {
	x, _ := presence.Child("x", nsUser)
	occupant, _ := x.Child("item", "")
	return occupant
}

// offer sends a value unless one is already waiting.
func offer[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

func drain[T any](from chan T) {
	select {
	case <-from:
	default:
	}
}
