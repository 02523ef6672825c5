package xmppbot

import (
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

var _ link.Link = (*Bot)(nil)

// Answer sends a request's result.
func (b *Bot) Answer(to link.Request, payload []byte, p link.Priority) {
	if s := b.live.Load(); s != nil {
		s.out.Push(p, outbox.Item{Head: b.stanzas.result(to, payload)})
	}
}

// Refuse sends a request's error.
func (b *Bot) Refuse(to link.Request, condition link.Condition, payload []byte, p link.Priority) {
	if s := b.live.Load(); s != nil {
		s.out.Push(p, outbox.Item{Head: b.stanzas.refusal(to, condition, payload)})
	}
}

// Send gives each JID a direct message; done follows the last of them.
func (b *Bot) Send(to []string, payload []byte, p link.Priority, done link.Done) {
	if s := b.live.Load(); s != nil {
		s.send(to, payload, p, done)
	} else {
		finish(done, false)
	}
}

func (s *session) send(to []string, payload []byte, p link.Priority, done link.Done) {
	if len(to) == 0 {
		finish(done, true)
		return
	}
	b, tail := s.bot, messageTail(payload)
	heads := make([]byte, 0, len(to)*(len("<message to=''>")+len(to[0])+len(b.stanzas.from)))
	items := make([]outbox.Item, 0, 4) // on the stack for most tables
	for _, jid := range to {
		start := len(heads)
		heads = b.stanzas.open(heads, "message", "", "", jid)
		items = append(items, outbox.Item{Head: heads[start:], Tail: tail})
	}
	items[len(items)-1].Done = done
	s.out.Push(p, items...)
}

// Announce speaks in the room, which is rebuilt if no echo comes; a crowd gets direct messages instead.
// Under a rate limit only moves go before it, so the caller must keep it to a small share.
func (b *Bot) Announce(payload []byte, done link.Done) {
	s := b.live.Load()
	if s == nil || !s.room.ready.Load() {
		finish(done, false)
		return
	}
	if s.handout.take(payload, done) {
		return
	}
	priority := link.Lobby
	if b.lastRate.Load() > 0 {
		priority = outbox.Heartbeat
	}
	s.out.Push(priority, outbox.Item{
		Head: b.stanzas.open(nil, "message", "groupchat", "", b.room), Tail: messageTail(payload),
		Writing: s.room.expectEcho, Done: done,
	})
}

// Ping sends an XEP-0199 ping, and times its answer from the write.
func (b *Bot) Ping(to string, payload []byte, p link.Priority, timeout time.Duration, done func(time.Duration, link.PingResult)) {
	if done == nil {
		done = func(time.Duration, link.PingResult) {}
	}
	s := b.live.Load()
	if s == nil {
		done(0, link.Unsent)
		return
	}
	s.call(p, "get", to, pingWith(payload), timeout, func(_ xmlstream.Element, roundTrip time.Duration, err error) {
		switch {
		case err == nil:
			done(roundTrip, link.Answered)
		case errors.Is(err, errUnsent):
			done(0, link.Unsent)
		default:
			done(roundTrip, link.Silent)
		}
	})
}

// Probe makes a round trip to the server, ahead of everything queued. When done
// is called, the handler has heard all that the server sent before its answer.
func (b *Bot) Probe(done link.Done) {
	if s := b.live.Load(); s != nil {
		s.probe(done)
	} else {
		finish(done, false)
	}
}

// Admit grants membership of the room; done follows the room's answer.
func (b *Bot) Admit(jid string, done link.Done) {
	b.jidBytes.Store(int64(len(jid)))
	if s := b.live.Load(); s != nil && s.room.ready.Load() {
		s.handout.add(jid)
		s.room.members.admit(bare(jid), done)
	} else {
		finish(done, false)
	}
}

// Evict revokes membership. While the link is down, the next sweep does it.
func (b *Bot) Evict(jid string) {
	if s := b.live.Load(); s != nil {
		s.handout.remove(jid)
		s.room.members.evict(bare(jid))
	}
}

// Load describes the byte budget.
func (b *Bot) Load() link.Load {
	// A move costs one result and one message, so this is their mean.
	const markup = len("<iq type='result' id='1234' to=''></iq><message to=''></message>")/2 + len(hallOpen+hallClose)
	load := link.Load{Rate: int(b.lastRate.Load()), Overhead: markup + len(b.stanzas.from) + int(b.jidBytes.Load())}
	if s := b.live.Load(); s != nil {
		load.Queued = s.out.Queued()
	}
	return load
}

func finish(done link.Done, ok bool) {
	if done != nil {
		done(time.Now(), ok)
	}
}
