// Package clientaddr tells whose request an HTTP request is, believing
// forwarding headers only from the proxies that the operator named.
package clientaddr

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
type Proxies []netip.Prefix

// Client returns the address of the request's sender: the last hop that is not
// a trusted proxy. Hops further left were written by the sender and prove nothing.
func (p Proxies) Client(r *http.Request) netip.Addr {
	addr := parse(r.RemoteAddr)
	if !p.trust(addr) {
		return addr
	}
	for _, hop := range slices.Backward(forwardedFor(r)) {
		next := parse(strings.TrimSpace(hop))
		if !next.IsValid() {
			break
		}
		if addr = next; !p.trust(addr) {
			break
		}
	}
	return addr
}

// Secure tells whether the request came over HTTPS, to us or to a trusted proxy.
func (p Proxies) Secure(r *http.Request) bool {
	return r.TLS != nil || p.trust(parse(r.RemoteAddr)) && r.Header.Get("X-Forwarded-Proto") == "https"
}

// Key is what a per-address limit counts by: an IPv4 address, or the /64 that
// one IPv6 subscriber holds.
func Key(addr netip.Addr) string {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

// forwardedFor has at least one hop, which may be empty.
func forwardedFor(r *http.Request) []string {
	return strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
}

func (p Proxies) trust(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(addr) })
}

func parse(text string) netip.Addr {
	addr, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text) // the zero value stands for no address
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}
