package xmppbot

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

var (
	errUnsent   = errors.New("the connection could not carry the request")
	errNoAnswer = errors.New("no answer came in time")
)

// refusedError is the condition of an IQ error.
type refusedError string

func (e refusedError) Error() string { return string(e) }

// answered hears, exactly once, how a call ended. The element is valid only during the call.
type answered func(answer xmlstream.Element, roundTrip time.Duration, err error)

type call struct {
	peer     string
	written  time.Time
	timeout  *time.Timer
	answered answered
}

// calls are the IQs that have been written and not yet answered.
type calls struct {
	count   atomic.Uint64
	mu      sync.Mutex
	pending map[string]*call
}

func (c *calls) await(id string, pending *call, timeout time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending == nil {
		c.pending = map[string]*call{}
	}
	c.pending[id] = pending
	pending.timeout = time.AfterFunc(timeout, func() { c.settle(id, pending.peer, xmlstream.Element{}, errNoAnswer) })
}

// settle ends a call, unless somebody other than the one asked is answering.
func (c *calls) settle(id, from string, answer xmlstream.Element, err error) {
	c.mu.Lock()
	pending := c.pending[id]
	if pending == nil || pending.peer != from {
		c.mu.Unlock()
		return
	}
	delete(c.pending, id)
	c.mu.Unlock()
	pending.timeout.Stop()
	pending.answered(answer, time.Since(pending.written), err)
}

func (c *calls) abandon() {
	c.mu.Lock()
	abandoned := c.pending
	c.pending = nil
	c.mu.Unlock()
	for _, pending := range abandoned {
		pending.timeout.Stop()
		pending.answered(xmlstream.Element{}, 0, errUnsent)
	}
}

// call sends an IQ. The time-out runs from the write.
func (s *session) call(p link.Priority, kind, to, content string, timeout time.Duration, done answered) {
	id := strconv.FormatUint(s.calls.count.Add(1), 36)
	pending := &call{peer: to, answered: done}
	s.out.Push(p, outbox.Item{
		Head: s.bot.stanzas.stanza("iq", kind, id, to, content),
		Writing: func(now time.Time) {
			pending.written = now
			s.calls.await(id, pending, timeout)
		},
		Done: func(time.Time, bool) {
			if pending.written.IsZero() {
				done(xmlstream.Element{}, 0, errUnsent)
			}
		},
	})
}

// ask is an urgent call that waits for its answer.
func (s *session) ask(kind, to, content string) (xmlstream.Element, error) {
	var answer xmlstream.Element
	failure := make(chan error, 1)
	s.call(outbox.Urgent, kind, to, content, s.bot.timing.answer, func(e xmlstream.Element, _ time.Duration, err error) {
		answer = e.Clone()
		failure <- err
	})
	err := <-failure
	return answer, err
}

// probe counts a refusal too: it has made the same round trip.
func (s *session) probe(done link.Done) {
	s.call(outbox.Urgent, "get", s.server, barePing, s.bot.timing.answer, func(_ xmlstream.Element, _ time.Duration, err error) {
		_, refused := errors.AsType[refusedError](err)
		finish(done, err == nil || refused)
	})
}
