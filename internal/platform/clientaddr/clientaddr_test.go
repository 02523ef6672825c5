package clientaddr

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestOnlyProxiesAreBelieved(t *testing.T) {
	proxies := Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		name, peer string
		forwarded  []string
		want       string
		secure     bool
	}{
		{"a stranger's header", "192.0.2.1:5000", []string{"198.51.100.7"}, "192.0.2.1", false},
		{"one proxy", "10.0.0.1:5000", []string{"198.51.100.7"}, "198.51.100.7", true},
		{"a forged hop before the real one", "10.0.0.1:5000", []string{"203.0.113.9, 198.51.100.7"}, "198.51.100.7", true},
		{"two proxies, two headers", "10.0.0.1:5000", []string{"198.51.100.7:80", "10.0.0.2"}, "198.51.100.7", true},
		{"nonsense", "10.0.0.1:5000", []string{"203.0.113.9, unknown"}, "10.0.0.1", true},
		{"no header", "[::ffff:10.0.0.1]:5000", nil, "10.0.0.1", true},
		{"an IPv6 subscriber", "[2001:db8:1:2:3:4:5:6]:5000", nil, "2001:db8:1:2::/64", false},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded, "X-Forwarded-Proto": {"https"}}}
		if got := Key(proxies.Client(r)); got != c.want || proxies.Secure(r) != c.secure {
			t.Errorf("%s: got %s, secure %v", c.name, got, proxies.Secure(r))
		}
	}
}
