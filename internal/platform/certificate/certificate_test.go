package certificate

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mholt/acmez/v3/acme"
)

func TestParseDomain(t *testing.T) {
	padded := " Hall.Example. "
	for text, want := range map[string]string{
		padded: "hall.example", "piškvorky.example": "xn--pikvorky-6wb.example",
		"https://hall.example": "", "hall.example:443": "", "*.hall.example": "", "a.example,b.example": "", "../x": "",
		"192.0.2.1": "", "::1": "", ".": "", strings.Repeat("a", 64) + ".example": "",
	} {
		if got, err := ParseDomain(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestAdviceSaysWhereTheNamePoints(t *testing.T) {
	own, other := []netip.Addr{netip.MustParseAddr("192.0.2.1")}, []netip.Addr{netip.MustParseAddr("2001:db8::9")}
	right := Place{Name: "hall.example", Own: own, Here: own}
	for want, wrong := range map[string]Place{
		"does not point here: no address is found":                                          {Own: own},
		"does not point here: it leads to 2001:db8::9, and not to this machine (192.0.2.1)": {Own: own, Elsewhere: other},
		"points here, but also to 2001:db8::9":                                              {Own: own, Here: own, Elsewhere: other},
	} {
		if !strings.Contains(wrong.Advice(), want) || !right.newSince(wrong) || wrong.newSince(wrong) {
			t.Errorf("%s; mended: %t", wrong.Advice(), right.newSince(wrong))
		}
	}
}

func TestARefusalIsExplainedAndNotRepeatedSoon(t *testing.T) {
	noDNS := &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("none") }}
	k := &Keeper{config: Config{Domain: "hall.example", Resolver: noDNS}}
	for kind, want := range map[string]string{
		acme.ProblemTypeDNS: "hall.example does not point here", acme.ProblemTypeRateLimited: "too often", acme.ProblemTypeCAA: "refuses",
	} {
		got := k.explain(t.Context(), fmt.Errorf("solving: %w", acme.Problem{Type: kind, Detail: "its words"}))
		if !strings.Contains(got.text, want) || !strings.Contains(got.text, "its words") || got.rest < firstRetryAfterRefusal {
			t.Errorf("%s gives %q, and a rest of %s", kind, got.text, got.rest)
		}
	}
}

func TestEachAuthorityHasAPrivateShelfAndDamageIsOutlived(t *testing.T) {
	config := Config{Domain: "hall.example", Directory: "https://trial.example/dir", Dir: filepath.Join(t.TempDir(), "certificates")}
	open := func() *Keeper {
		k, err := New(config)
		if err != nil {
			t.Fatal(err)
		}
		return k
	}
	trial := open()
	if err := errors.Join(trial.shelf.write(trial.fileName(), []byte("cut sh")), trial.shelf.write("account.key", nil)); err != nil {
		t.Fatal(err)
	}
	if file, err := os.Stat(filepath.Join(trial.shelf.dir, trial.fileName())); err != nil || file.Mode().Perm() != 0o600 {
		t.Errorf("the key's file is %v, %v", file, err)
	}
	if _, err := open().shelf.accountKey(); err != nil || !open().due() {
		t.Errorf("damaged files give %v", err)
	}
	config.Directory = "https://real.example/dir"
	if stored, err := open().shelf.read(trial.fileName()); stored != nil || err != nil {
		t.Errorf("another authority's shelf has %q, %v", stored, err)
	}
}
