package stream

import (
	"strings"
	"testing"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestTargetsAndTheirOrder(t *testing.T) {
	resolver := testenv.Resolver(map[string][]string{
		"both.test": {":1", "tls://:2", ":3"}, "direct.test": {"tls://:2"}, "xn--hr-nia.test": {":4"},
	})
	for _, c := range []struct{ domain, otherHost, want string }{
		{"both.test", "", "localhost:1 tls://localhost:2 localhost:3"},
		{"direct.test", "", "tls://localhost:2 direct.test:5222"},
		{"none.test", "", "none.test:5222"},
		{"hrá.test", "", "localhost:4"},
		{"none.test", "both.test", "localhost:1 tls://localhost:2 localhost:3"},
		{"both.test", "none.test:9", "none.test:9"},
		{"both.test", "[::1]:9", "[::1]:9"},
		{"both.test", "[::1]", "[::1]:5222"},
	} {
		var redirect *Error
		if c.otherHost != "" {
			redirect = &Error{otherHost: c.otherHost}
		}
		targets, fault := (&Options{JID: &stanza.Jid{Domain: c.domain}, Resolver: resolver}).targets(t.Context(), redirect)
		var got []string
		for _, target := range targets {
			got = append(got, map[bool]string{true: "tls://"}[target.directTLS]+target.addr)
		}
		if fault != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s, sent to %q: got %v (%v), want %s", c.domain, c.otherHost, got, fault, c.want)
		}
	}
}
