package hallclient

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// ErrDisconnected means that no answer came. The command may or may not have
// been carried out; one that names its step can safely be sent again.
var ErrDisconnected = errors.New("no answer from the referee")

// session is one XMPP stream's talk with one referee.
type session struct {
	client *Client
	stream *Stream
	ticket wire.Ticket
	seat   string          // our JID in the room
	owners map[string]bool // occupants to believe; the reader's alone
	heard  atomic.Bool     // from the referee, since the last look
	done   chan struct{}

	mu      sync.Mutex
	lastID  int
	pending map[int]call
	cause   error
}

type call struct {
	timeout *time.Timer
	then    func(answer []byte, err error)
}

// send issues a command. then is called exactly once.
func (s *session) send(payload []byte, then func([]byte, error)) {
	s.mu.Lock()
	if cause := s.cause; cause != nil {
		s.mu.Unlock()
		then(nil, cause)
		return
	}
	s.lastID++
	id := s.lastID
	s.pending[id] = call{then: then, timeout: time.AfterFunc(s.client.options.Timeout, func() {
		s.fail(errors.New("a command timed out"))
	})}
	s.mu.Unlock()

	stanza := append(make([]byte, 0, 160+len(payload)), "<iq xmlns='jabber:client' type='set' id='"...)
	stanza = append(strconv.AppendInt(stanza, int64(id), 10), '\'')
	stanza = append(xmlstream.AppendAttr(stanza, "to", s.ticket.Referee), "><hall xmlns='"+wire.Namespace+"'>"...)
	s.write(append(xmlstream.AppendJSON(stanza, payload), "</hall></iq>"...))
}

func (s *session) write(stanza []byte) {
	if err := s.stream.Send(stanza); err != nil {
		s.fail(err)
	}
}

func (s *session) sendPresence(to, content string) {
	s.write(fmt.Appendf(xmlstream.AppendAttr([]byte("<presence xmlns='jabber:client'"), "to", to), ">%s</presence>", content))
}

// fail ends the session. The reader then fails what is pending.
func (s *session) fail(cause error) {
	s.mu.Lock()
	if s.cause == nil {
		s.cause = fmt.Errorf("%w: %w", ErrDisconnected, cause)
	}
	s.mu.Unlock()
	s.stream.Close()
}

func (s *session) read() {
	defer close(s.done)
	for {
		e, err := s.stream.Next()
		if err != nil {
			s.fail(err)
			break
		}
		s.dispatch(e)
	}
	s.mu.Lock()
	pending := s.pending
	s.pending = nil
	s.mu.Unlock()
	for _, c := range pending {
		c.timeout.Stop()
		c.then(nil, s.cause)
	}
}

func (s *session) dispatch(e xmlstream.Element) {
	from := e.AttrBytes("from")
	fromReferee := string(from) == s.ticket.Referee
	if fromReferee {
		s.heard.Store(true)
	}
	switch {
	case e.Is("message") && fromReferee:
		if hall, ok := e.Child("hall", wire.Namespace); ok && !e.Has("type", "error") {
			s.client.hear(s, hall.Text())
		}
	case e.Is("message") && s.owners[string(from)]:
		s.heard.Store(true)
		if onLobby := s.client.options.OnLobby; onLobby != nil {
			if hall, ok := e.Child("hall", wire.Namespace); ok {
				onLobby(hall.Text())
			}
		}
	case e.Is("iq") && (e.Has("type", "get") || e.Has("type", "set")):
		s.answer(e, fromReferee)
	case e.Is("iq") && fromReferee:
		s.settle(e)
	case e.Is("presence") && strings.HasPrefix(string(from), s.ticket.Room+"/"):
		s.occupant(string(from), e)
	}
}

func (s *session) answer(request xmlstream.Element, fromReferee bool) {
	reply := xmlstream.AppendAttr([]byte("<iq xmlns='jabber:client'"), "id", request.Attr("id"))
	if from := request.Attr("from"); from != "" {
		reply = xmlstream.AppendAttr(reply, "to", from)
	}
	ping, ok := request.Child("ping", "urn:xmpp:ping")
	if !ok {
		s.write(append(reply, " type='error'><error type='cancel'><service-unavailable xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error></iq>"...))
		return
	}
	s.write(append(reply, " type='result'/>"...))
	if hall, ok := ping.Child("hall", wire.Namespace); ok && fromReferee {
		s.client.tables.check(s, hall.Text())
	}
}

func (s *session) settle(reply xmlstream.Element) {
	id, _ := strconv.Atoi(string(reply.AttrBytes("id")))
	s.mu.Lock()
	c, ok := s.pending[id]
	delete(s.pending, id)
	s.mu.Unlock()
	if !ok {
		return
	}
	c.timeout.Stop()
	if reply.Has("type", "result") {
		hall, _ := reply.Child("hall", wire.Namespace)
		c.then(hall.Text(), nil)
		return
	}
	failure, _ := reply.Child("error", "")
	hall, _ := failure.Child("hall", wire.Namespace)
	var refusal wire.Refusal
	switch {
	case json.Unmarshal(hall.Text(), &refusal) != nil:
		cause := fmt.Errorf("the XMPP server answered %s", condition(failure))
		s.fail(cause)
		c.then(nil, fmt.Errorf("%w: %w", ErrDisconnected, cause))
	case refusal.Code == wire.NotAuthenticated:
		s.fail(refusal)
		c.then(nil, fmt.Errorf("%w: %w", ErrDisconnected, refusal))
	default:
		c.then(nil, refusal)
	}
}

// occupant follows who owns the room. When the last owner leaves it or we are
// put out, the referee has probably forgotten us, and a ping finds out.
func (s *session) occupant(from string, presence xmlstream.Element) {
	x, _ := presence.Child("x", "http://jabber.org/protocol/muc#user")
	item, _ := x.Child("item", "")
	left, wasOwner := presence.Has("type", "unavailable"), s.owners[from]
	delete(s.owners, from)
	switch {
	case presence.Attr("type") == "" && item.Has("affiliation", "owner"):
		s.owners[from] = true
	case left && from == s.seat && s.client.options.Reconnect:
		s.fail(errors.New("put out of the room"))
	case left && wasOwner && s.client.options.Reconnect:
		s.ping()
	}
}

func (s *session) ping() {
	s.send([]byte(`{"op":"ping"}`), func(pulse []byte, err error) {
		if err == nil {
			s.client.tables.check(s, pulse)
		}
	})
}
