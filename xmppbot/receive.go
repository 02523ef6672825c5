package xmppbot

import (
	"bytes"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

const (
	// maxIDBytes keeps a sender from choosing the size of our reply.
	maxIDBytes = 64
	// maxHeld bounds what is kept for the handler while the room is being set up.
	maxHeld = 4096
	// maxCommandBytes is far above any command, and bounds what a held one costs.
	maxCommandBytes = 64 << 10
)

func (s *session) receive(e xmlstream.Element) {
	from := e.Attr("from")
	if from == "" && !s.bot.login.Component {
		from = bare(s.jid) // the server speaks for the account (RFC 6120, 8.1.2.1)
	}
	switch {
	case from == "":
	case s.bot.login.Component && !e.Has("to", s.jid):
		s.receiveMisaddressed(e, from)
	case e.Is("iq"):
		s.receiveIQ(e, from)
	case bare(from) == s.bot.room:
		s.room.receive(e, from)
	case e.Is("presence") && e.Has("type", "unavailable"), e.Is("message") && bounced(e):
		s.inbox.deliver(func(h link.Handler) { h.Gone(from) })
	}
}

// bounced leaves out errors of type wait, which come from a busy server rather than an absent person.
func bounced(message xmlstream.Element) bool {
	cause, _ := message.Child("error", "")
	return message.Has("type", "error") && !cause.Has("type", "wait")
}

func (s *session) receiveIQ(e xmlstream.Element, from string) {
	id := e.Attr("id")
	if id == "" || len(id) > maxIDBytes {
		return
	}
	request := link.Request{From: from, ID: id}
	switch string(e.AttrBytes("type")) {
	case "result":
		s.calls.settle(id, from, e, nil)
	case "error":
		s.calls.settle(id, from, e, refusedError(condition(e)))
	case "set":
		hall, found := e.Child("hall", nsHall)
		// Through the room, the sender is only a nickname.
		if !found || len(hall.Raw) > maxCommandBytes || bare(from) == s.bot.room {
			s.decline(s.bot.stanzas, request)
			return
		}
		request.Payload, request.Received = bytes.Clone(hall.Text()), time.Now()
		s.inbox.deliver(func(h link.Handler) { h.Command(request) })
	case "get":
		if _, ping := e.Child("ping", nsPing); !ping {
			s.decline(s.bot.stanzas, request)
		} else if from == s.server || from == bare(s.jid) { // the server drops a client that ignores it
			s.out.Push(outbox.Urgent, outbox.Item{Head: s.bot.stanzas.result(request, nil)})
		} else if s.courtesy.Allow() {
			s.out.Push(link.Stranger, outbox.Item{Head: s.bot.stanzas.result(request, nil)})
		}
	}
}

// receiveMisaddressed answers for a component's other addresses as a server would. The
// usual one is a dead referee's, and the error tells a client to ask for the new one.
func (s *session) receiveMisaddressed(e xmlstream.Element, from string) {
	id, to := e.Attr("id"), e.Attr("to")
	request := e.Is("iq") && (e.Has("type", "set") || e.Has("type", "get"))
	if request && id != "" && len(id) <= maxIDBytes && domain(to) == domain(s.jid) {
		s.decline(speakingAs(to), link.Request{From: from, ID: id})
	}
}

func (s *session) decline(as writer, request link.Request) {
	if s.courtesy.Allow() {
		s.out.Push(link.Stranger, outbox.Item{Head: as.refusal(request, "service-unavailable", nil)})
	}
}

// inbox calls the handler one call at a time, and holds back what comes before Up.
type inbox struct {
	mu      sync.Mutex
	handler link.Handler
	up      bool
	held    []func(link.Handler)
}

func (i *inbox) deliver(news func(link.Handler)) {
	i.mu.Lock()
	defer i.mu.Unlock()
	switch {
	case i.up:
		news(i.handler)
	case len(i.held) < maxHeld:
		i.held = append(i.held, news)
	}
}

func (i *inbox) open() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.handler.Up()
	for _, news := range i.held {
		news(i.handler)
	}
	i.up, i.held = true, nil
}

func (i *inbox) close() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.up = false
}
