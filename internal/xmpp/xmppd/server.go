// Package xmppd is the built-in XMPP server. It serves one hall and nothing
// else: anonymous players over WebSocket or BOSH, referees as in-process
// components, and their rooms. A player's stanzas never reach another player.
package xmppd

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

// The server's domains. Their names are short because every stanza carries them.
const (
	AnonymousDomain = "herna"
	MUCDomain       = "rooms.herna"
	// ComponentDomain, and any subdomain of it, can be claimed with the Secret.
	ComponentDomain = "referee.herna"
)

// Config configures a Server. A limit left at zero takes the default in brackets.
type Config struct {
	Log zerolog.Logger
	// ClientAddress names the sender of a request for the limits by address [the peer's IP address].
	ClientAddress func(*http.Request) string

	MaxSessions      int // players' sessions in all [20,000]
	MaxPerAddress    int // sessions from one address, and BOSH bodies on their way from it [256]
	MaxStanzaBytes   int // of a player's stanza [16 KiB]
	MaxQueuedBytes   int // waiting for one player, who beyond it is dropped [256 KiB]
	StanzasPerSecond int // from one player, with a burst of ten seconds' worth; each KiB counts as one more [100]

	LoginTimeout time.Duration // from connecting until a JID is bound [20 s]
	IdleTimeout  time.Duration // of silence; a WebSocket is pinged after two thirds of it [90 s]
	IOTimeout    time.Duration // for one write, or for reading a BOSH body [15 s]
}

const maxStanzaDepth = 16

func (c Config) withDefaults() Config {
	if c.ClientAddress == nil {
		c.ClientAddress = peerAddress
	}
	c.MaxSessions = cmp.Or(c.MaxSessions, 20_000)
	c.MaxPerAddress = cmp.Or(c.MaxPerAddress, 256)
	c.MaxStanzaBytes = cmp.Or(c.MaxStanzaBytes, 16<<10)
	c.MaxQueuedBytes = cmp.Or(c.MaxQueuedBytes, 256<<10)
	c.StanzasPerSecond = cmp.Or(c.StanzasPerSecond, 100)
	c.LoginTimeout = cmp.Or(c.LoginTimeout, 20*time.Second)
	c.IdleTimeout = cmp.Or(c.IdleTimeout, 90*time.Second)
	c.IOTimeout = cmp.Or(c.IOTimeout, 15*time.Second)
	return c
}

func peerAddress(r *http.Request) string {
	host, _, err := net.SplitHostPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	return host
}

// ErrClosed is returned once the server has been closed.
var ErrClosed = errors.New("the built-in XMPP server has stopped")

var (
	errFull        = errors.New("the hall has as many connections as it allows")
	errAddressFull = errors.New("too many connections from your address")
)

// Server routes stanzas. It listens on no port of its own.
type Server struct {
	config  Config
	secret  string
	queued  atomic.Int64 // bytes waiting for all players
	uploads tally        // BOSH bodies being read
	running sync.WaitGroup

	// mu guards the fields below, the rooms, and each session's ties to others.
	// It is never held across I/O, and is taken before any other lock.
	mu         sync.RWMutex
	closed     bool
	sessions   map[*session]struct{}
	origins    map[string]*origin  // by address
	bound      map[string]*session // by bare JID
	polled     map[string]*boshSession
	links      map[*component]struct{} // logged in or not
	components map[string]*component   // by domain
	rooms      map[string]*room        // by JID
}

// New returns a running server.
func New(config Config) *Server {
	return &Server{
		config:     config.withDefaults(),
		secret:     rand.Text(),
		sessions:   map[*session]struct{}{},
		origins:    map[string]*origin{},
		bound:      map[string]*session{},
		polled:     map[string]*boshSession{},
		links:      map[*component]struct{}{},
		components: map[string]*component{},
		rooms:      map[string]*room{},
	}
}

// Secret is the XEP-0114 password, drawn anew for each Server.
func (s *Server) Secret() string { return s.secret }

// Sessions counts the players' connections, logged in or not.
func (s *Server) Sessions() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.sessions)
}

// Close ends every connection and waits for them to go. Call it before
// http.Server.Shutdown, which would otherwise wait for held BOSH requests.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	for c := range s.links {
		c.close()
	}
	for player := range s.sessions {
		player.end(shutdown)
	}
	s.mu.Unlock()
	s.running.Wait()
}

// tally counts things by address.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(address string, limit int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts[address] >= limit {
		return false
	}
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[address]++
	return true
}

func (t *tally) remove(address string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts[address]--; t.counts[address] == 0 {
		delete(t.counts, address)
	}
}

// refuse answers a request for which there is no room.
func refuse(w http.ResponseWriter, cause error) {
	status := http.StatusServiceUnavailable
	if errors.Is(cause, errAddressFull) {
		status = http.StatusTooManyRequests
	}
	w.Header().Set("Retry-After", "5")
	w.Header().Set("Connection", "close")
	http.Error(w, cause.Error(), status)
}
