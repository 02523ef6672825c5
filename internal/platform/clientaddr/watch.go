package clientaddr

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/time/rate"
)

// Path is where a Watch answers with a Sight.
const Path = "/addressz"

// Sight is how the hall saw one request. Only somebody who knows what that request
// held when it was sent, as herna doctor does of its own, can conclude anything from it.
type Sight struct {
	Address netip.Addr `json:"address"`        // by which the request is counted
	Port    uint16     `json:"port,omitempty"` // the connection's, unless a trusted proxy gave the address
	Trusted bool       `json:"trusted"`        // the connection is from a trusted proxy
	// Forwarded says that the address passed the request on for somebody else, or claims to.
	Forwarded bool `json:"forwarded"`
	// LocalProxy is a loopback address, not trusted, that has passed on any request since the start.
	LocalProxy netip.Addr `json:"local_proxy,omitzero"`
}

// Watch notices a proxy that the settings do not name. Headers only make it speak: it never
// repeats them, and names no address but a loopback one, which no visitor can connect from.
type Watch struct {
	proxies                Proxies
	log                    zerolog.Logger
	next                   http.Handler
	localProxy             atomic.Value
	local, remote, unnamed rate.Sometimes
}

// NewWatch wraps the site's handler.
func NewWatch(next http.Handler, proxies Proxies, log zerolog.Logger) *Watch {
	w := &Watch{proxies: proxies, log: log, next: next}
	w.local.Interval, w.unnamed.Interval, w.remote.Interval = time.Hour, time.Hour, 24*time.Hour
	return w
}

func (w *Watch) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.observe(r)
	if r.URL.Path != Path {
		w.next.ServeHTTP(out, r)
		return
	}
	out.Header().Set("Content-Type", "application/json")
	out.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(out).Encode(w.sight(r)) // the asker has gone
}

func (w *Watch) observe(r *http.Request) {
	if !claimsForwarding(r) {
		return
	}
	const shared = ", so all its visitors share one address and one set of limits; "
	switch peer := parse(r.RemoteAddr); {
	case w.proxies.trust(peer):
		if r.Header.Get("X-Forwarded-For") == "" {
			w.unnamed.Do(func() {
				w.log.Warn().Msg("a trusted proxy sends no X-Forwarded-For" + shared + "have it set that header")
			})
		}
	case peer.IsLoopback():
		w.localProxy.Store(peer)
		w.local.Do(func() {
			w.log.Warn().Msg("a proxy on this machine is not in --trusted-proxies" + shared + "add " + peer.String() + ", and see that the proxy sets X-Forwarded-For")
		})
	default:
		w.remote.Do(func() {
			w.log.Warn().Msg("a request had a proxy's headers, which anybody can send, from outside --trusted-proxies; " +
				"if the hall is behind a proxy, its visitors share one address, and herna doctor with --public-url finds it")
		})
	}
}

func claimsForwarding(r *http.Request) bool {
	return slices.ContainsFunc([]string{"X-Forwarded-For", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded"}, func(name string) bool { return r.Header[name] != nil })
}

func (w *Watch) sight(r *http.Request) Sight {
	peer := parse(r.RemoteAddr)
	sight := Sight{Address: w.proxies.Client(r), Trusted: w.proxies.trust(peer)}
	sight.LocalProxy, _ = w.localProxy.Load().(netip.Addr)
	hops := forwardedFor(r)
	if sight.Trusted && parse(strings.TrimSpace(hops[len(hops)-1])).IsValid() {
		sight.Forwarded = parse(strings.TrimSpace(hops[0])) != sight.Address
		return sight
	}
	connection, _ := netip.ParseAddrPort(r.RemoteAddr) // a TCP listener's always parses
	sight.Port, sight.Forwarded = connection.Port(), claimsForwarding(r)
	return sight
}
