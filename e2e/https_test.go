package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/internal/xmpp/readiness"
)

// secureHall is herna serve --domain, with Pebble as its authority.
type secureHall struct {
	*visit
	*scratch.Process
	url, tlsAddr, httpAddr string
	network                *http.Transport
}

func launchSecure(t *testing.T, pebble *testenv.Pebble, tlsAddr, httpAddr string) *secureHall {
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	return launchSecureFrom(t, binary, pebble, tlsAddr, httpAddr)
}

func launchSecureFrom(t *testing.T, binary string, pebble *testenv.Pebble, tlsAddr, httpAddr string, flags ...string) *secureHall {
	var err error
	h := &secureHall{url: "https://localhost:" + scratch.PortOf(tlsAddr), tlsAddr: tlsAddr, httpAddr: httpAddr}
	h.Process, err = pebble.StartHerna(context.Background(), binary, tlsAddr, httpAddr, flags...)
	testenv.Check(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(h.Tail())
		}
		h.Close()
	})
	h.visit = visitHall(t, h.url, "")
	h.newSite = func() *hallclient.Site {
		site := hallclient.NewSite(h.url)
		site.HTTP.Transport = h.network
		return site
	}
	return h
}

func (h *secureHall) trust(pebble *testenv.Pebble) {
	root := pebble.RootFile(h.visit)
	h.network, h.Env = testenv.Trusting(h.visit, root), []string{"SSL_CERT_FILE=" + root}
}

func (h *secureHall) ask(method, url string) *http.Response {
	request, err := http.NewRequestWithContext(h.ctx, method, url, strings.NewReader("{}"))
	h.must(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := h.network.RoundTrip(request)
	h.must(err)
	h.must(response.Body.Close())
	return response
}

// served is the certificate of a new connection, whoever has signed it and whether or not it has run out.
func (h *secureHall) served() *x509.Certificate {
	conn, err := (&tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}}).DialContext(h.ctx, "tcp", h.tlsAddr)
	h.must(err)
	defer conn.Close()
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0]
}

//nolint:bodyclose // ask closes them
func TestADomainIsTheWholeSetUp(t *testing.T) {
	t.Parallel()
	pebble := testenv.NewPebble(t, 90*24*time.Hour)
	h := launchSecure(t, pebble, scratch.FreeAddr(), pebble.HTTPAddr) // so the authority reaches only the plain port
	h.trust(pebble)
	h.waitForOutput(h.Process, openLine+" at "+h.url+"\n")
	for _, h.transport = range []hallclient.Transport{hallclient.BOSH, hallclient.WebSocket} {
		h.playAGame()
	}
	if moved := h.ask("GET", "http://"+h.httpAddr+"/play?a=b"); moved.StatusCode != http.StatusPermanentRedirect || moved.Header.Get("Location") != h.url+"/play?a=b" {
		t.Errorf("plain HTTP answers %s, %v", moved.Status, moved.Header)
	}
	guest := h.ask("POST", h.url+"/api/v1/tokens")
	if cookies := guest.Cookies(); len(cookies) == 0 || !cookies[0].Secure || guest.Header.Get("Strict-Transport-Security") == "" {
		t.Errorf("a guest gets %v", guest.Header)
	}
	link := regexp.MustCompile(regexp.QuoteMeta(h.url) + `/setup/\w+`).FindString(h.Output())
	if link == "" || h.ask("GET", link).StatusCode != http.StatusOK {
		t.Errorf("the first admin's link is %q", link)
	}
	if said, passed := h.alongside(h.Process, "doctor"); !passed || !strings.Contains(said, "the certificate is good until") {
		t.Errorf("doctor says:\n%s", said)
	}

	first := h.served()
	pebble.Kill()
	h.must(h.Stop())
	h.must(h.Start(h.ctx))
	h.waitUntil("it opens without its authority", func() bool { return readiness.Ask(h.ctx, h.httpAddr) == nil })
	if !h.served().Equal(first) || h.ask("GET", link).StatusCode != http.StatusNotFound {
		t.Error("a restart should keep the certificate, and end the old link")
	}
}

func TestRenewalOutlastsAFailingAuthority(t *testing.T) {
	t.Parallel()
	pebble := testenv.NewPebble(t, 15*time.Second)
	pebble.Kill()
	h := launchSecure(t, pebble, pebble.TLSAddr, scratch.FreeAddr()) // so the authority reaches only the TLS port
	h.waitForOutput(h.Process, "nobody can open the hall, which has no certificate: the authority at "+pebble.Directory)
	if err := readiness.Ask(h.ctx, h.httpAddr); err != readiness.NotReady("the hall has no valid certificate") || strings.Contains(h.Output(), openLine) { //nolint:errorlint // not wrapped
		t.Errorf("without a certificate, /readyz says %v", err)
	}
	h.must(pebble.Start(h.ctx))
	h.trust(pebble)
	h.network.TLSClientConfig.InsecureSkipVerify = true // on a slow machine, so short a certificate runs out
	h.waitForOutput(h.Process, openLine)
	pebble.Kill()
	first := h.served()
	g := h.startGame(h.guest(), h.guest(), friendlyGomoku)

	h.waitUntil("the renewal fails", func() bool {
		_, since, _ := strings.Cut(h.Output(), openLine)
		return strings.Contains(since, "fails or cannot be reached")
	})
	if !h.served().Equal(first) {
		t.Error("the old certificate should serve until there is a new one")
	}
	h.must(pebble.Start(h.ctx)) // it has forgotten the account
	h.waitUntil("a new certificate is served", func() bool { return h.served().NotAfter.After(first.NotAfter) })
	g.play("h8 a1")
}

func TestAnAuthorityThatCannotReachTheHall(t *testing.T) {
	t.Parallel()
	h := launchSecure(t, testenv.NewPebble(t, time.Hour), scratch.FreeAddr(), scratch.FreeAddr())
	const advice = "open ports 80 and 443 in the firewall"
	h.waitForOutput(h.Process, advice)
	if said, passed := h.alongside(h.Process, "doctor"); passed || !strings.Contains(said, "the hall has no valid certificate") {
		t.Errorf("doctor says:\n%s", said)
	}
	h.hangUp(h.Process)
	h.waitUntil("it tries again", func() bool { return strings.Count(h.Output(), advice) == 2 })
}
