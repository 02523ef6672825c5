package referee

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

var errKilled = errors.New("killed")

// fakeServer stands for an XMPP server and the link to it, with faults on demand.
type fakeServer struct {
	mu      sync.Mutex
	tabs    map[string]*tab
	members map[string]bool
	link    *fakeLink // nil while the referee is not connected
	running *fakeLink

	rate       int
	queued     atomic.Int64
	writeDelay time.Duration // spent in the link's queue by direct messages
	onAdmit    func()        // runs just before the referee hears of an admission
	frozen     bool
	thawed     []func()
	bytes      map[link.Priority]int
	onSend     func(payload []byte) // sees everything said, as it is said
}

// with changes the server or its tabs.
func (s *fakeServer) with(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *fakeServer) attach(t *tab) { s.with(func() { s.tabs[t.jid] = t }) }

func (s *fakeServer) detach(t *tab) {
	s.with(func() {
		delete(s.tabs, t.jid)
		t.closed = true
		if s.link != nil {
			s.link.handler.Gone(t.jid)
		}
	})
}

// carry runs f under the lock after a delay, once the server is not frozen. The caller holds the lock.
func (s *fakeServer) carry(delay time.Duration, f func()) {
	switch {
	case delay > 0:
		time.AfterFunc(delay, func() { s.with(func() { s.carry(0, f) }) })
	case s.frozen:
		s.thawed = append(s.thawed, f)
	default:
		f()
	}
}

func (s *fakeServer) freeze() { s.with(func() { s.frozen = true }) }

func (s *fakeServer) thaw() {
	s.with(func() {
		s.frozen = false
		for _, f := range s.thawed {
			f()
		}
		s.thawed = nil
	})
}

func (s *fakeServer) cut() {
	s.with(func() {
		if s.link != nil {
			s.link.handler.Down(errors.New("cut"))
			s.link = nil
		}
	})
}

func (s *fakeServer) mend() {
	s.with(func() {
		if s.link == nil {
			s.link = s.running
			clear(s.members)
			s.link.handler.Up()
		}
	})
}

func (s *fakeServer) kill() {
	var l *fakeLink
	s.with(func() { l, s.link = s.running, nil })
	close(l.killed)
	<-l.term.Done()
}

func (s *fakeServer) request(t *tab, payload []byte) <-chan answer {
	reply := make(chan answer, 1)
	s.with(func() {
		t.ids++
		id := strconv.Itoa(t.ids)
		t.answers[id] = reply
		s.carry(t.delay, func() {
			if s.link != nil && !t.silent {
				s.link.handler.Command(link.Request{From: t.jid, ID: id, Payload: payload, Received: time.Now()})
			}
		})
	})
	return reply
}

type fakeLink struct {
	server  *fakeServer
	handler link.Handler
	term    context.Context
	killed  chan struct{}
}

func (l *fakeLink) JID() string { return "referee@hall/r" }

func (l *fakeLink) Run(ctx context.Context, h link.Handler) error {
	l.handler, l.term, l.killed = h, ctx, make(chan struct{})
	l.server.with(func() { l.server.running, l.server.link = l, nil })
	l.server.mend()
	defer l.server.with(func() {
		if l.server.link == l {
			l.server.link = nil
		}
	})
	select {
	case <-ctx.Done():
		return nil
	case <-l.killed:
		return errKilled
	}
}

// write runs f and then done if the link is up, and else fails done.
func (l *fakeLink) write(done link.Done, f func()) {
	l.server.with(func() {
		up := l.server.link == l
		if up {
			f()
		}
		if done != nil {
			done(time.Now(), up)
		}
	})
}

func (l *fakeLink) toTab(jid string, payload []byte, p link.Priority, receive func(*tab)) {
	s := l.server
	if s.bytes != nil {
		s.bytes[p] += len(payload) + fakeOverhead
	}
	if s.onSend != nil && payload != nil {
		s.onSend(payload)
	}
	if t := s.tabs[jid]; t != nil && !t.silent {
		s.carry(t.delay, func() { receive(t) })
	}
}

func (l *fakeLink) Answer(to link.Request, payload []byte, p link.Priority) {
	l.write(nil, func() {
		l.toTab(to.From, payload, p, func(t *tab) {
			t.hear(payload)
			t.answers[to.ID] <- answer{payload: payload}
		})
	})
}

func (l *fakeLink) Refuse(to link.Request, _ link.Condition, payload []byte, p link.Priority) {
	l.write(nil, func() {
		l.toTab(to.From, payload, p, func(t *tab) { t.answers[to.ID] <- answer{err: decode[wire.Refusal](payload)} })
	})
}

func (l *fakeLink) Send(to []string, payload []byte, p link.Priority, done link.Done) {
	send := func() {
		l.write(done, func() {
			for _, jid := range to {
				l.toTab(jid, payload, p, func(t *tab) {
					t.messages = append(t.messages, payload)
					t.hear(payload)
				})
			}
		})
	}
	var delay time.Duration
	if l.server.with(func() { delay = l.server.writeDelay }); delay > 0 {
		time.AfterFunc(delay, send)
	} else {
		send()
	}
}

func (l *fakeLink) Announce(payload []byte, done link.Done) {
	l.write(done, func() {
		for jid := range l.server.members {
			l.toTab(jid, nil, link.Lobby, func(t *tab) { t.lobby = append(t.lobby, decode[wire.Lobby](payload)) })
		}
	})
}

func (l *fakeLink) Ping(to string, payload []byte, p link.Priority, timeout time.Duration, done func(time.Duration, link.PingResult)) {
	var once sync.Once
	sent := time.Now()
	finish := func(result link.PingResult) { once.Do(func() { done(time.Since(sent), result) }) }
	timer := time.AfterFunc(timeout, func() { finish(link.Silent) })
	l.write(func(_ time.Time, ok bool) {
		if !ok {
			finish(link.Unsent)
		}
	}, func() {
		l.toTab(to, payload, p, func(t *tab) {
			t.pinged = time.Now()
			if payload != nil {
				t.pulse = decode[wire.Pulse](payload)
			}
			l.server.carry(t.delay+t.pingDelay, func() {
				timer.Stop()
				finish(link.Answered)
			})
		})
	})
}

func (l *fakeLink) Probe(done link.Done) {
	l.server.with(func() { l.server.carry(0, func() { done(time.Now(), l.server.link == l) }) })
}

func (l *fakeLink) Admit(jid string, done link.Done) {
	l.write(done, func() {
		l.server.members[jid] = true
		if l.server.onAdmit != nil {
			l.server.onAdmit()
		}
	})
}

func (l *fakeLink) Evict(jid string) { l.write(nil, func() { delete(l.server.members, jid) }) }

const fakeOverhead = 160

// Load takes no lock, as the rate is set before the referee starts.
func (l *fakeLink) Load() link.Load {
	return link.Load{Rate: l.server.rate, Overhead: fakeOverhead, Queued: int(l.server.queued.Load())}
}
