package xmppbot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// farewellTime bounds a clean end: writing what waits, and the server's closing tag.
const farewellTime = time.Second

// session is one connection, with one goroutine that reads and one that writes.
type session struct {
	bot     *Bot
	jid     string
	server  string // whom a probe asks
	stream  *stream.Stream
	out     *outbox.Outbox
	calls   calls
	inbox   inbox
	room    *room
	handout *handout
	// courtesy bounds the answers that we give to strangers without asking the handler.
	courtesy *rate.Limiter
	heard    atomic.Bool // something was read since the last keep-alive check

	ctx      context.Context
	fail     context.CancelCauseFunc
	routines sync.WaitGroup
}

func (b *Bot) open(ctx context.Context, login stream.Options, handler link.Handler) (*session, error) {
	s, err := b.newSession(ctx, login)
	if err != nil {
		return nil, err
	}
	if login.Component {
		s.server = domain(b.room) // its own domain would only lead back to itself
	}
	s.inbox.handler, s.room, s.handout = handler, newRoom(s), newHandout(s)
	s.start(s.receive)
	s.routines.Go(s.room.members.run)
	s.routines.Go(s.handout.run)
	return s, nil
}

// newSession logs in. Nothing is read or written until start.
func (b *Bot) newSession(ctx context.Context, login stream.Options) (*session, error) {
	login.Silence = b.timing.silence
	opened, err := stream.Open(ctx, &login)
	if err != nil {
		return nil, err
	}
	s := &session{
		bot: b, jid: b.JID(), server: login.JID.Domain, stream: opened, out: outbox.New(),
		courtesy: rate.NewLimiter(1, 5),
	}
	if b.pace("").Rate == 0 {
		s.courtesy = rate.NewLimiter(500, 2000)
	}
	s.ctx, s.fail = context.WithCancelCause(ctx)
	return s, nil
}

func (s *session) start(receive func(xmlstream.Element)) {
	s.routines.Go(func() { s.read(receive) })
	s.routines.Go(s.write)
	s.routines.Go(s.keepAlive)
}

// close says goodbye if the connection still works, and fails all that is outstanding.
func (s *session) close() {
	s.fail(errors.New("closed"))
	s.inbox.close()
	cut := time.AfterFunc(farewellTime, s.stream.Close)
	defer cut.Stop()
	s.routines.Wait()
	s.stream.Close()
}

// cut ends a connection that no longer works.
func (s *session) cut(cause error) {
	s.fail(cause)
	s.stream.Close()
}

func (s *session) read(receive func(xmlstream.Element)) {
	for {
		element, err := s.stream.Next()
		if err != nil {
			s.cut(fmt.Errorf("XMPP connection lost: %w", err))
			return
		}
		s.heard.Store(true)
		receive(element)
	}
}

func (s *session) write() {
	defer s.calls.abandon()
	defer s.out.Close()
	var batch []outbox.Item
	var buffer []byte
	paced := time.NewTimer(time.Hour)
	defer paced.Stop()
	for {
		var wait time.Duration
		if batch, wait = s.out.Take(time.Now(), batch[:0]); len(batch) > 0 {
			var err error
			if buffer, err = writeBatch(s.stream, batch, buffer[:0]); err != nil {
				s.cut(fmt.Errorf("XMPP connection lost: %w", err))
				return
			}
			continue
		}
		if wait > 0 {
			paced.Reset(wait)
		}
		select {
		case <-s.out.Filled():
		case <-paced.C:
		case <-s.ctx.Done():
			s.sayGoodbye()
			return
		}
	}
}

// writeBatch makes one write of many stanzas, and returns the buffer for reuse.
func writeBatch(to io.Writer, batch []outbox.Item, buffer []byte) ([]byte, error) {
	now := time.Now()
	for i := range batch {
		buffer = append(append(buffer, batch[i].Head...), batch[i].Tail...)
		if batch[i].Writing != nil {
			batch[i].Writing(now)
		}
	}
	_, err := to.Write(buffer)
	now = time.Now()
	for i := range batch {
		batch[i].Finish(now, err == nil)
	}
	clear(batch)
	return buffer, err
}

// sayGoodbye writes what may still go, and leaves the room, which no server does for a component.
func (s *session) sayGoodbye() {
	last, _ := s.out.Take(time.Now(), nil)
	if seat := s.bot.lastSeat.Load(); seat != nil {
		last = append(last, outbox.Item{Head: s.bot.stanzas.stanza("presence", "unavailable", "", *seat, "")})
	}
	_, _ = writeBatch(s.stream, append(last, outbox.Item{Head: []byte(stanza.StreamClose)}), nil)
}

// keepAlive gives a healthy server something to say before the read deadline.
func (s *session) keepAlive() {
	for sleep(s.ctx, s.bot.timing.silence/3) {
		if !s.heard.Swap(false) {
			s.probe(nil)
		}
	}
}
