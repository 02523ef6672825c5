package xmppd

import (
	"context"
	"crypto/rand"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	// componentBacklog is what may wait for a referee before players' stanzas are refused.
	componentBacklog = 8 << 20
	// componentOverflow is where even the server's own answers no longer fit, and the link is cut.
	componentOverflow = 4 * componentBacklog
	componentStanza   = 1 << 20
)

// component is a referee's connection.
type component struct {
	server *Server
	conn   net.Conn
	domain string
	ready  chan struct{} // holds a token when there is something to write

	mu      sync.Mutex
	pending []byte
	closing bool
}

// DialComponent returns an in-process connection that expects an XEP-0114
// login. The server buffers what it sends, and never waits for its reader.
func (s *Server) DialComponent(ctx context.Context) (net.Conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	theirs, ours := net.Pipe()
	c := &component{server: s, conn: ours, ready: make(chan struct{}, 1)}
	s.links[c] = struct{}{}
	s.running.Go(c.read)
	s.running.Go(c.flush)
	return theirs, nil
}

func (c *component) read() {
	defer c.release()
	reader := xmlstream.NewReader(c.conn, xmlstream.Limits{Size: componentStanza, Depth: maxStanzaDepth})
	if !c.logIn(reader) {
		return
	}
	for lastFrom := ""; ; {
		e, err := reader.Next()
		if xmlstream.Skipped(err) {
			c.server.config.Log.Error().Err(err).Str("component", c.domain).Msg("dropped a referee's stanza")
			continue
		}
		if err != nil {
			c.finish(farewell)
			return
		}
		st, ok := readStanza(e, usually(e.AttrBytes("from"), lastFrom), "")
		lastFrom = st.from
		if st.from == "" {
			st.from = c.domain
		}
		switch {
		case !ok:
			c.finish(notAStanza)
			return
		case splitJID(st.from).domain != c.domain:
			c.finish(ending{"invalid-from", "a component speaks only for its own domain"})
			return
		}
		c.server.routeFromComponent(c, st)
	}
}

func (c *component) logIn(reader *xmlstream.Reader) bool {
	s := c.server
	_ = c.conn.SetReadDeadline(time.Now().Add(s.config.LoginTimeout))
	header, err := reader.Open()
	if err != nil {
		c.close()
		return false
	}
	domain, id := strings.ToLower(header.Attr("to")), rand.Text()
	c.write("<stream:stream xmlns='jabber:component:accept' xmlns:stream='" + nsStreams + "'" +
		string(xmlstream.AppendAttr(nil, "from", domain)) + " id='" + id + "'>")
	if !isComponentDomain(domain) {
		c.finish(unknownHost)
		return false
	}
	digest := sha1.Sum([]byte(id + s.secret))
	proof, _ := reader.Next()
	if !proof.Is("handshake") || subtle.ConstantTimeCompare(proof.Text(), hex.AppendEncode(nil, digest[:])) != 1 {
		c.finish(ending{"not-authorized", "wrong secret"})
		return false
	}
	_ = c.conn.SetReadDeadline(time.Time{})

	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.components[domain]; old != nil {
		old.finish(ending{"conflict", "replaced by a new connection"})
		s.forget(old)
	}
	c.domain, s.components[domain] = domain, c
	c.write("<handshake/>")
	return true
}

func (c *component) release() {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.links, c)
	if s.components[c.domain] == c {
		s.forget(c)
	}
}

func (s *Server) forget(c *component) {
	delete(s.components, c.domain)
	for _, r := range s.rooms {
		r.dismissOwners(func(o owner) bool { return o.link == c })
	}
}

// offer queues a stanza unless the referee is far behind.
func (c *component) offer(st stanza) bool { return c.queue(st, componentBacklog) }

func (c *component) send(st stanza) {
	if !c.queue(st, componentOverflow) {
		c.close()
	}
}

func (c *component) queue(st stanza, limit int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.pending) > limit {
		return false
	}
	if !c.closing {
		c.pending = st.append(c.pending, "")
		c.signal()
	}
	return true
}

func (c *component) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = append(c.pending, text...)
	c.signal()
}

func (c *component) signal() {
	select {
	case c.ready <- struct{}{}:
	default:
	}
}

// finish closes the stream, giving the peer a moment to read why.
func (c *component) finish(why ending) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closing {
		c.pending = append(c.pending, why.streamError()+"</stream:stream>"...)
		c.closing = true
		_ = c.conn.SetWriteDeadline(time.Now().Add(partingTime))
		c.signal()
	}
}

func (c *component) close() {
	c.finish(farewell)
	_ = c.conn.Close()
}

func (c *component) flush() {
	defer c.close()
	var batch []byte
	for range c.ready {
		if cap(batch) > componentStanza {
			batch = nil // a burst's buffer is not kept
		}
		c.mu.Lock()
		batch, c.pending = c.pending, batch[:0]
		last := c.closing
		c.mu.Unlock()
		if len(batch) > 0 {
			if _, err := c.conn.Write(batch); err != nil {
				return
			}
		}
		if last {
			return
		}
	}
}
