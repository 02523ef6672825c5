package xmppd

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// transport carries a session's stanzas.
type transport interface {
	// wake says that there is something to take, or that the session has ended. It must not block.
	wake()
	// probe asks a quiet peer for a sign of life.
	probe()
	// released says, under Server.mu, that the server has forgotten the session.
	released()
}

// session is one player's stream, whatever carries it.
type session struct {
	server    *Server
	transport transport
	address   string
	origin    *origin
	began     time.Time
	heard     atomic.Int64 // time from began to the last sign of life

	// The transport calls receive and open one at a time.
	stage     stage
	allowance *rate.Limiter
	lastTo    string

	// Guarded by Server.mu.
	jid      string
	notified []string // components' JIDs that were sent presence
	rooms    []*room  // where it is a member
	watchdog *time.Timer

	probed time.Duration // the watchdog's own: time from began to its last probe

	mu     sync.Mutex
	queue  [][]byte
	queued int
	ended  atomic.Pointer[ending] // set under mu
}

// origin is the sessions that share an address.
type origin struct {
	sessions  int // guarded by Server.mu
	allowance *rate.Limiter
}

// An address may send a tenth of what its sessions could. Past that, each stanza
// counts tenfold, which cuts off those who flood and spares their neighbours.
const originShare = 10

// When this much waits for all players together, each may have only a sixteenth of its limit.
const crowdedBytes = 64 << 20

func (s *Server) newSession(address string, t transport) *session {
	perSecond := s.config.StanzasPerSecond
	return &session{
		server: s, transport: t, address: address, began: time.Now(),
		allowance: rate.NewLimiter(rate.Limit(perSecond), 10*perSecond),
	}
}

// admit counts a session against the limits and starts its clock. If that
// succeeds, register is called under the same lock.
func (s *Server) admit(p *session, register func()) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.origin = s.origins[p.address]; p.origin == nil {
		perSecond := s.config.StanzasPerSecond * max(1, s.config.MaxPerAddress/originShare)
		p.origin = &origin{allowance: rate.NewLimiter(rate.Limit(perSecond), perSecond*2)}
	}
	switch {
	case s.closed:
		return ErrClosed
	case len(s.sessions) >= s.config.MaxSessions:
		return errFull
	case p.origin.sessions >= s.config.MaxPerAddress:
		return errAddressFull
	}
	p.origin.sessions++
	s.sessions[p], s.origins[p.address] = struct{}{}, p.origin
	s.running.Add(1)
	p.watchdog = time.AfterFunc(min(s.config.LoginTimeout, s.config.IdleTimeout/2), p.watch)
	register()
	return nil
}

func (p *session) hear() { p.heard.Store(int64(time.Since(p.began))) }

// watch ends a session that never logs in or has gone silent.
func (p *session) watch() {
	s := p.server
	s.mu.RLock()
	defer s.mu.RUnlock()
	age := time.Since(p.began)
	heard, idle := time.Duration(p.heard.Load()), s.config.IdleTimeout
	switch {
	case p.ended.Load() != nil:
	case p.jid == "" && age >= s.config.LoginTimeout:
		p.end(loginTooLong)
	case p.jid == "":
		p.watchdog.Reset(min(s.config.LoginTimeout-age, idle/2))
	case age-heard < idle*2/3:
		p.watchdog.Reset(idle*2/3 - (age - heard))
	case p.probed <= heard: // however late this runs: a stall of ours is not the peer's silence
		p.probed = age
		p.transport.probe()
		p.watchdog.Reset(idle / 3)
	default:
		p.end(silent)
	}
}

// receive handles one element from the player.
func (p *session) receive(e xmlstream.Element) {
	switch {
	case p.ended.Load() != nil:
	case !p.allow(len(e.Raw)):
	case p.stage != loggedIn:
		p.logIn(e)
	default:
		if st, ok := readStanza(e, p.jid, p.lastTo); ok {
			p.lastTo = st.to
			p.server.routeFromPlayer(p, st)
		} else {
			p.end(notAStanza)
		}
	}
}

// allow charges for what was received, and ends a session that floods.
func (p *session) allow(size int) bool {
	now, cost := time.Now(), 1+size>>10
	if !p.origin.allowance.AllowN(now, cost) {
		cost *= originShare
	}
	if p.allowance.AllowN(now, cost) {
		return true
	}
	p.end(tooFast)
	return false
}

func (p *session) send(st stanza) { p.write(st.forPlayer()) }

// write queues an element, which may be shared with other sessions.
func (p *session) write(element []byte) {
	limit := p.server.config.MaxQueuedBytes
	if p.server.queued.Load() > crowdedBytes {
		limit /= 16
	}
	p.mu.Lock()
	fits := p.ended.Load() == nil && (p.queued == 0 || p.queued+len(element) <= limit)
	if fits {
		p.queue = append(p.queue, element)
		p.queued += len(element)
		p.server.queued.Add(int64(len(element)))
	}
	p.mu.Unlock()
	if fits {
		p.transport.wake()
	} else {
		p.end(tooSlow)
	}
}

// take empties the queue into batch, and says whether that is the last of it.
func (p *session) take(batch [][]byte) ([][]byte, *ending) {
	p.mu.Lock()
	defer p.mu.Unlock()
	batch = append(batch, p.queue...)
	clear(p.queue)
	p.server.queued.Add(int64(-p.queued))
	p.queue, p.queued = p.queue[:0], 0
	return batch, p.ended.Load()
}

// end finishes the session. It may be called from anywhere, any number of times.
func (p *session) end(why ending) {
	p.mu.Lock()
	first := p.ended.CompareAndSwap(nil, &why)
	if first {
		p.server.queued.Add(int64(-p.queued))
		p.queued = 0
	}
	p.mu.Unlock()
	if first {
		go p.release(why)
	}
}

func (p *session) release(why ending) {
	s := p.server
	defer s.running.Done()
	if why != farewell && why != shutdown {
		s.config.Log.Debug().Str("address", p.address).Str("reason", why.text).Msg("dropped an XMPP session")
	}
	s.mu.Lock()
	p.watchdog.Stop()
	s.withdraw(p)
	for _, r := range p.rooms {
		delete(r.members, p)
	}
	delete(s.bound, splitJID(p.jid).bare)
	delete(s.sessions, p)
	if p.origin.sessions--; p.origin.sessions == 0 {
		delete(s.origins, p.address)
	}
	p.transport.released()
	s.mu.Unlock()
	p.transport.wake()
}
