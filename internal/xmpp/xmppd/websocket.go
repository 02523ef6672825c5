package xmppd

import (
	"bufio"
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// partingTime is how long a peer gets to read why its stream ended.
const partingTime = time.Second

// socket carries a session over RFC 7395. It has one goroutine, which reads;
// another writes only while there is something to write.
type socket struct {
	*session
	ws *websocket.Conn

	state   sync.Mutex
	conn    net.Conn // nil until the upgrade
	writing bool
	stale   bool // woken since the writer last looked
}

// WebSocket is the handler for XMPP over WebSocket.
func (s *Server) WebSocket() http.Handler { return http.HandlerFunc(s.serveWebSocket) }

func (s *Server) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	k := &socket{}
	k.session = s.newSession(s.config.ClientAddress(r), k)
	if err := s.admit(k.session, func() { s.running.Add(1) }); err != nil {
		refuse(w, err)
		return
	}
	upgrade := &leanUpgrade{ResponseWriter: w}
	// Any origin may connect: the stream carries no cookie's authority, only a token's.
	ws, err := websocket.Accept(upgrade, r, &websocket.AcceptOptions{
		Subprotocols:       []string{"xmpp"},
		InsecureSkipVerify: true,
		OnPingReceived:     func(context.Context, []byte) bool { return k.pinged() },
		OnPongReceived:     func(context.Context, []byte) { k.allow(0) },
	})
	if err != nil {
		k.end(farewell)
		s.running.Done()
		return
	}
	ws.SetReadLimit(-1) // read applies the limit, and can say why
	k.state.Lock()
	k.ws, k.conn = ws, upgrade.conn
	k.state.Unlock()
	if k.ended.Load() != nil {
		k.wake()
	}
	// Returning frees the request, and the deep stack that served it.
	go k.read()
}

// read handles one message, and leaves the next to a new goroutine. Handling doubles
// a stack, which the runtime would not shrink again while the socket waits.
func (k *socket) read() {
	if _, frames, err := k.ws.Reader(context.Background()); err == nil && k.handle(frames) == nil {
		if k.ended.Load() == nil {
			go k.read()
			return
		}
		// Unread input would reset the connection, and the peer never learn why.
		_, _ = io.CopyN(io.Discard, k.conn, 1<<20)
	}
	k.end(farewell)
	k.server.running.Done()
}

const usualStanza = 512

// messageBuffers are shared, since nearly every socket is between two messages.
var messageBuffers = sync.Pool{New: func() any { return new([usualStanza]byte) }}

func (k *socket) handle(frames io.Reader) error {
	usual := messageBuffers.Get().(*[usualStanza]byte)
	defer messageBuffers.Put(usual)
	limits := xmlstream.Limits{Size: k.server.config.MaxStanzaBytes, Depth: maxStanzaDepth}
	data, err := readAtMost(frames, usual[:0], limits.Size)
	if err != nil {
		return err
	}
	k.hear()
	switch e, err := xmlstream.ParseWithin(data, limits); {
	case err != nil:
		k.end(badXML(err))
	case e.Is("open"):
		k.write([]byte("<open xmlns='" + nsFraming + "' from='" + AnonymousDomain + "' id='" + rand.Text() + "' version='1.0' xml:lang='en'/>"))
		k.open(e.Attr("to"))
	case e.Is("close"):
		k.end(farewell)
	default:
		k.receive(e)
	}
	return nil
}

// readAtMost reads to the end, or until it has more than limit bytes.
func readAtMost(src io.Reader, buf []byte, limit int) ([]byte, error) {
	for len(buf) <= limit {
		buf = slices.Grow(buf, 1)
		n, err := src.Read(buf[len(buf):cap(buf)])
		if buf = buf[:len(buf)+n]; err == io.EOF { // A wrapped EOF is a cut connection.
			break
		} else if err != nil {
			return nil, err
		}
	}
	return buf, nil
}

// pinged readies the connection for the library's pong, and says whether to send it.
func (k *socket) pinged() bool {
	k.state.Lock()
	defer k.state.Unlock()
	if !k.writing {
		k.renewDeadline()
	}
	return k.allow(0)
}

func (k *socket) renewDeadline() {
	if k.ended.Load() == nil {
		_ = k.conn.SetWriteDeadline(time.Now().Add(k.server.config.IOTimeout))
	}
}

func (k *socket) probe() {
	k.send(stanza{kind: iq, from: AnonymousDomain, to: k.jid, id: []byte("alive"), typ: typeGet, content: []byte("<ping xmlns='" + nsPing + "'/>")})
}

func (k *socket) released() {}

func (k *socket) wake() {
	k.state.Lock()
	defer k.state.Unlock()
	if k.conn == nil {
		return
	}
	if k.ended.Load() != nil {
		_ = k.conn.SetDeadline(time.Now().Add(partingTime))
	}
	if k.stale = true; !k.writing {
		k.writing = true
		go k.flush()
	}
}

// again tells the writer whether to go round once more.
func (k *socket) again() bool {
	k.state.Lock()
	defer k.state.Unlock()
	k.writing, k.stale = k.stale, false
	if k.writing {
		k.renewDeadline()
	}
	return k.writing
}

func (k *socket) flush() {
	var few [4][]byte
	for k.again() {
		batch, why := k.take(few[:0])
		if why != nil {
			if *why != farewell {
				batch = append(batch, []byte(why.streamError()))
			}
			batch = append(batch, []byte(`<close xmlns="`+nsFraming+`" />`)) // as Strophe spells it
		}
		for _, element := range batch {
			if k.ws.Write(context.Background(), websocket.MessageText, element) != nil {
				k.end(farewell)
				_ = k.ws.CloseNow()
				return
			}
		}
		if why != nil {
			_ = k.ws.Close(websocket.StatusNormalClosure, "")
			return
		}
	}
}

// leanUpgrade keeps hold of the connection, for deadlines that cost no
// goroutine or context, and swaps net/http's buffers for small ones.
type leanUpgrade struct {
	http.ResponseWriter
	conn net.Conn
}

func (u *leanUpgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	u.conn = conn
	if buffers.Reader.Buffered()+buffers.Writer.Buffered() == 0 {
		buffers = bufio.NewReadWriter(bufio.NewReaderSize(conn, usualStanza), bufio.NewWriterSize(conn, usualStanza))
	}
	return conn, buffers, nil
}
