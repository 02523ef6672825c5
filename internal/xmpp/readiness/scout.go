package readiness

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/doorway"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
	"github.com/herna-hall/herna/store/presence"
)

const (
	// rest is the time between two visits, however often /readyz is asked. The first few after a failure come sooner.
	rest       = 5 * time.Second
	firstRetry = 250 * time.Millisecond

	visitTimeout = 10 * time.Second
	// answerWait is how long a caller waits for a visit, before the one before it must do.
	answerWait = 500 * time.Millisecond
	// witnessLife is how long a player's arrival outweighs the failure of a login that used to work.
	witnessLife = 5 * time.Minute
)

// findings are what a visit found.
type findings struct {
	shut     error            // why nobody can log in
	refusals map[string]error // by referee: what the server answered in its place
}

// scout visits the XMPP server as a player, one visit at a time.
type scout struct {
	config Config
	site   *url.URL // nil if it is not known
	ways   []doorway.Way
	// serverElsewhere says that the XMPP server is on another machine, or in another container.
	serverElsewhere bool

	mu       sync.Mutex
	found    *findings
	next     time.Time
	retry    time.Duration
	visiting chan struct{} // closed when the visit ends; nil between visits

	// The rest is the visit's alone.
	everIn  bool
	online  int       // people, at the last failed login; -1 while logins work
	arrival time.Time // when somebody was last seen to get in all the same
	noted   string
}

func newScout(config Config) *scout {
	s := &scout{config: config, retry: firstRetry, online: -1}
	if site, err := url.Parse(config.PublicURL); err == nil && site.Host != "" {
		s.site = site
	}
	if host, _, err := net.SplitHostPort(strings.TrimPrefix(config.XMPPAddr, "tls://")); err == nil {
		s.serverElsewhere = host != "" && !doorway.IsLoopback(host)
	}
	// The built-in server is on the port that /readyz was asked at.
	builtIn := config.AnonymousDomain == xmppd.AnonymousDomain && strings.HasPrefix(config.BOSH, "/")
	for _, way := range []doorway.Way{doorway.BOSH(config.BOSH), doorway.WebSocket(config.WebSocket)} {
		offered := way.Address != "" && (config.Transport == "auto" || strings.EqualFold(config.Transport, way.Name))
		if offered && !builtIn && (s.site != nil || !strings.HasPrefix(way.Address, "/")) {
			s.ways = append(s.ways, way)
		}
	}
	return s
}

// latest starts a visit if one is due. It returns nil until the first has ended.
func (s *scout) latest(ctx context.Context, referees []string) *findings {
	if len(s.ways) == 0 {
		return &findings{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.visiting == nil && !time.Now().Before(s.next) {
		ended := make(chan struct{})
		s.visiting = ended
		go func() { s.keep(s.visit(context.WithoutCancel(ctx), referees)) }()
		s.mu.Unlock()
		select {
		case <-ended:
		case <-time.After(answerWait):
		}
		s.mu.Lock()
	}
	return s.found
}

func (s *scout) keep(found *findings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found.shut == nil && len(found.refusals) == 0 {
		s.next, s.retry = time.Now().Add(rest), firstRetry
	} else {
		s.next, s.retry = time.Now().Add(s.retry), min(2*s.retry, rest)
	}
	close(s.visiting)
	s.found, s.visiting = found, nil
}

// visit takes the first way that works, since a browser tries them all.
func (s *scout) visit(ctx context.Context, referees []string) *findings {
	var failures []error
	outOfReach := true
	for _, way := range s.ways {
		refusals, failure := s.try(ctx, way, referees)
		if failure == nil {
			s.everIn, s.online, s.arrival = true, -1, time.Time{}
			s.note("only players who can use "+way.Name+" get in", errors.Join(failures...))
			return &findings{refusals: refusals}
		}
		// In a container, localhost is the hall itself, and not the machine that publishes the server's port.
		outOfReach = outOfReach && (failure.SiteSilent || failure.LoopbackSilent && s.serverElsewhere)
		failures = append(failures, failure.Err)
	}
	shut := errors.Join(failures...)
	// Behind NAT or in a container, a hall often cannot reach its own proxy; and whoever has the page can.
	if outOfReach || s.playersArrive(ctx) {
		s.note("this machine cannot try a player's login, so /readyz goes by the referee alone", shut)
		return &findings{}
	}
	return &findings{shut: shut}
}

func (s *scout) try(ctx context.Context, way doorway.Way, referees []string) (map[string]error, *doorway.Failure) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	visit, failure := way.Enter(ctx, s.site, s.config.AnonymousDomain)
	if failure != nil {
		return nil, failure
	}
	refusals := map[string]error{}
	for _, referee := range referees {
		// Silence is no refusal: a referee's answers to strangers are few, and anybody can use them up.
		if _, err := visit.Ping(referee); errors.As(err, new(doorway.Refusal)) {
			refusals[referee] = err
		}
	}
	return refusals, nil
}

// playersArrive reports whether people have got in since logins began to fail, which puts the fault with this machine.
func (s *scout) playersArrive(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	if people, err := presence.CountAdmitted(ctx, s.config.Store); err == nil {
		if s.online >= 0 && people > s.online {
			s.arrival = time.Now()
		}
		s.online = people
	}
	return !s.arrival.IsZero() && (!s.everIn || time.Since(s.arrival) < witnessLife)
}

// note logs, once, a failure that leaves the hall ready.
func (s *scout) note(message string, cause error) {
	if cause == nil {
		s.noted = ""
	} else if message != s.noted {
		s.noted = message
		s.config.Log.Info().Err(cause).Msg(message)
	}
}
