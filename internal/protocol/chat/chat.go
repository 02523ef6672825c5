// Package chat is the seam between the Jabber gateway, which knows no XML, and
// the account through which it talks to people in plain text.
package chat

import (
	"context"
	"time"
)

// Message is something that a person typed. Errors, carbons, forwarded copies
// and a room's history are never one.
type Message struct {
	// From is the sender's real bare JID, in lower case. It is empty if a room conceals it.
	From string
	// Nick is set if the message came through the room. It proves nothing.
	Nick string
	// Public says that the whole room has read it.
	Public bool
	// ID is the same in a copy that is sent again. Some clients give none.
	ID   string
	Text string
	// Late marks what waited on the way or in offline storage, or corrects an earlier message.
	Late bool
	// Encrypted marks a message whose text is only a client's apology.
	Encrypted bool
	Received  time.Time
}

// Handler hears from a connection. Its methods must not block.
type Handler interface {
	// Online tells nil after each login, and the cause whenever there is no connection.
	Online(fault error)
	// InRoom does the same for the seat in the room.
	InRoom(fault error)
	Message(Message)
	// Befriended says that somebody has accepted the account as a contact.
	Befriended(jid string)
}

// Connection is an account on a Jabber server. Any goroutine may use it, and it
// keeps to the server's rate limit. What is said while it is offline is lost.
type Connection interface {
	// Address is the account's bare JID, and Room that of its room, if it has one.
	Address() string
	Room() string
	// Run logs in, and again after every failure, until ctx ends.
	Run(ctx context.Context, h Handler)

	// Answer writes to somebody who is waiting.
	Answer(to, text string)
	// Hint writes to a stranger, when nothing else waits.
	Hint(to, text string)
	// Deliver writes after the answers, and returns once the server has the text.
	Deliver(to, text string) error
	// Announce speaks in the room, and returns as Deliver does.
	Announce(text string) error

	// Befriend asks to be somebody's contact, since many servers drop what strangers write.
	// The connection grants such requests by itself.
	Befriend(jid string)
	Contacts() ([]string, error)
	Forget(jid string) error
}
