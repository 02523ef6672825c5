// Package link is the seam between the referee, which knows no XML, and the
// connection that carries its words. Payloads are JSON objects.
package link

import (
	"context"
	"time"
)

// Priority orders what waits to be written. Within one priority, order is kept.
type Priority int

// From first served to last.
const (
	Play     Priority = iota // answers and events for the players of a game, and their pings
	Normal                   // other answers, table chat, whispers, room membership
	Lobby                    // lobby news and pages, pings to idle people
	Watching                 // spectators' events
	Stranger                 // refusals to senders without a session
)

// Request is a command that awaits an answer.
type Request struct {
	From     string // full JID
	ID       string
	Payload  []byte
	Received time.Time
}

// Condition is the standard stanza error that goes with a refusal, such as "bad-request".
type Condition string

// Done reports the fate of something queued: when it was written, or ok false
// if it was dropped or the connection ended first. It is called exactly once,
// from any goroutine, and must not block. It may be nil.
type Done func(at time.Time, ok bool)

// Link carries the referee's words. No method blocks, and all may be called
// from any goroutine. While the link is down, everything fails at once.
type Link interface {
	// Answer sends a request's result.
	Answer(to Request, payload []byte, p Priority)
	// Refuse sends a request's error.
	Refuse(to Request, condition Condition, payload []byte, p Priority)
	// Send gives each JID a direct message; done follows the last of them.
	Send(to []string, payload []byte, p Priority, done Done)
	// Announce speaks in the room, next after Play on a throttled link: the caller keeps it to a small share.
	Announce(payload []byte, done Done)
	// Ping sends an XEP-0199 ping; a payload, if any, rides inside the ping
	// element. The round trip is counted from the write. An error in reply, or
	// no reply within the time-out from the write, gives Silent.
	Ping(to string, payload []byte, p Priority, timeout time.Duration, done func(time.Duration, PingResult))
	// Probe makes a round trip to the XMPP server, ahead of everything queued.
	Probe(done Done)
	// Admit grants membership of the room; done follows the room's answer.
	Admit(jid string, done Done)
	// Evict revokes membership. Admit and Evict for one JID take effect in order.
	Evict(jid string)
	// Load describes the byte budget.
	Load() Load
}

// PingResult says how a ping ended.
type PingResult int

// The ends of a ping.
const (
	Answered PingResult = iota
	Silent
	Unsent // dropped from the queue, or the link went down: says nothing of the peer
)

// Load describes the outgoing budget and what waits for it.
type Load struct {
	Rate     int // bytes a second that the server allows; 0 if unlimited
	Overhead int // bytes that a typical stanza adds to its payload
	Queued   int // bytes waiting, all priorities together
}

// Handler hears from a link, one call at a time and in stanza order.
type Handler interface {
	// Up says that the link is logged in and owns its room, swept of members.
	Up()
	// Down says that the connection was lost; the link reconnects by itself.
	Down(cause error)
	// Command delivers a request. The handler may keep it.
	Command(Request)
	// Gone says that a JID sent unavailable presence, or that a message to it bounced.
	Gone(jid string)
	// RoomRebuilt says that the room was lost and made anew, without its members.
	RoomRebuilt()
}

// Connection is a link that has yet to be started.
type Connection interface {
	Link
	// JID is the full address that the link will have.
	JID() string
	// Run connects, and reconnects, until ctx ends or a lasting fault is found.
	Run(ctx context.Context, h Handler) error
}
