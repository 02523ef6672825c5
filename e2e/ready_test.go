package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

const openLine = "Herna is open"

func (v *visit) isReady(hall *scratch.Herna) bool {
	request, err := http.NewRequestWithContext(v.ctx, http.MethodGet, hall.URL+"/readyz", http.NoBody)
	v.must(err)
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (v *visit) waitUntil(what string, holds func() bool) {
	v.Helper()
	for !holds() {
		if v.ctx.Err() != nil {
			v.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// notReadyBecause waits for the log's reason, and fails if the hall passes for ready meanwhile.
func (v *visit) notReadyBecause(hall *scratch.Herna, reason string) {
	v.Helper()
	v.waitUntil("the log says "+reason, func() bool {
		logged := strings.Contains(hall.Output(), reason)
		if v.isReady(hall) || strings.Contains(hall.Output(), openLine) {
			v.Fatal("the hall passes for ready")
		}
		return logged
	})
}

func TestNobodyIsSentToADeadReferee(t *testing.T) {
	t.Parallel()
	killed := testenv.NewHerna(t, scratch.HernaOptions{})
	v := visitHall(t, killed.URL, "")
	dead, err := v.newSite().Ticket(v.ctx, "")
	v.must(err)
	killed.Kill()

	// At another address, the successor has to wait for the dead one's lease.
	hall := testenv.NewHerna(t, scratch.HernaOptions{ReadyPath: "/healthz", Flags: []string{"--data=" + killed.DataDir}})
	v = visitHall(t, hall.URL, "")
	v.waitUntil("the hall is ready", func() bool {
		ready := v.isReady(hall) || strings.Contains(hall.Output(), openLine)
		ticket, err := v.newSite().Ticket(v.ctx, "")
		if ticket.Referee == dead.Referee || ready && err != nil {
			t.Fatalf("ready: %t; the token names %q (%v), and %q is dead", ready, ticket.Referee, err, dead.Referee)
		}
		return ready
	})
	v.guest()
}

func TestReadyMeansThatAPlayerCanGetIn(t *testing.T) {
	t.Parallel()
	xmpp := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	rooms := 0
	launch := func(t *testing.T, command string, flags ...string) (*scratch.Herna, *visit) {
		rooms++
		flags = append(xmpp.AccountFlags(), flags...)
		for i, flag := range flags {
			flags[i] = strings.Replace(flag, scratch.Room, strings.Repeat("r", rooms)+scratch.Room, 1)
		}
		hall := testenv.NewHerna(t, scratch.HernaOptions{Command: command, ReadyPath: "/healthz", Flags: flags})
		return hall, visitHall(t, hall.URL, hallclient.BOSH)
	}
	notFound := "--xmpp-bosh-url=http://" + xmpp.HTTPAddr + "/bosh"

	for name, c := range map[string]struct{ command, flag, reason string }{
		"a mistyped domain":       {"serve", "--xmpp-anonymous-domain=anno.localhost", "does not serve anno.localhost"},
		"a domain with passwords": {"serve", "--xmpp-anonymous-domain=localhost", "does not offer SASL ANONYMOUS"},
		"a wrong path":            {"serve", notFound, "404 Not Found; check --xmpp-bosh-url"},
		"a wrong port":            {"serve", "--xmpp-bosh-url=http://" + scratch.FreeAddr(), "refused; check --xmpp-bosh-url"},
		"plain BOSH under HTTPS":  {"serve", "--public-url=https://localhost", "browsers refuse"},
		"a lone referee":          {"referee", notFound, "404 Not Found; check --xmpp-bosh-url"},
	} {
		t.Run(name, func(t *testing.T) {
			hall, v := launch(t, c.command, c.flag)
			v.notReadyBecause(hall, c.reason)
		})
	}

	t.Run("one transport is enough", func(t *testing.T) {
		hall, v := launch(t, "serve", notFound, xmpp.WebSocketFlag())
		v.waitUntil("the hall opens", func() bool { return strings.Contains(hall.Output(), openLine) })
	})

	t.Run("a login that fails for the hall alone", func(t *testing.T) {
		hall, v := launch(t, "serve", "--xmpp-bosh-url=http://"+scratch.FreeAddr())
		v.notReadyBecause(hall, "check --xmpp-bosh-url")
		v.newSite = func() *hallclient.Site {
			site := hallclient.NewSite(hall.URL)
			site.HTTP.Transport = boshAt(xmpp.BOSHURL())
			return site
		}
		v.must(v.guest().Do(v.ctx, wire.Command{Op: "ping"}, nil))
		v.waitUntil("the player's arrival opens the hall", func() bool { return v.isReady(hall) })
	})

	// As in deploy/compose.yaml. The site alone never dials --xmpp-addr.
	t.Run("localhost in a container", func(t *testing.T) {
		database := "--db=" + testenv.NewDatabase(t, scratch.MariaDB)
		launch(t, "referee", database)
		site := func(server string) (*scratch.Herna, *visit) {
			rooms-- // the referee's
			return launch(t, "web", database, "--xmpp-addr="+server, "--public-url=http://localhost:8080", "--xmpp-bosh-url=http://"+scratch.FreeAddr())
		}
		beside, v := site("localhost:5347")
		v.notReadyBecause(beside, "check --xmpp-bosh-url")
		apart, v := site("prosody.invalid:5347")
		v.waitUntil("the hall opens", func() bool { return strings.Contains(apart.Output(), openLine) })
	})

	t.Run("BOSH that breaks later", func(t *testing.T) {
		var logins atomic.Int64
		proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: xmpp.HTTPAddr})
		var broken atomic.Bool
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if broken.Load() {
				logins.Add(1) // each ends with its first request
				http.NotFound(w, r)
				return
			}
			proxy.ServeHTTP(w, r)
		}))
		t.Cleanup(front.Close)
		hall, v := launch(t, "serve", "--xmpp-bosh-url="+front.URL+"/http-bind")
		v.waitUntil("the hall is ready", func() bool { return v.isReady(hall) })
		broken.Store(true)
		v.waitUntil("the hall is not ready", func() bool { return !v.isReady(hall) })
		before, began := logins.Load(), time.Now()
		for range 200 {
			v.isReady(hall)
		}
		if got, most := logins.Load()-before, 2+int64(4*time.Since(began).Seconds()); got > most {
			t.Errorf("200 questions cost %d logins, want at most %d", got, most)
		}
		broken.Store(false)
		v.waitUntil("the hall is ready again", func() bool { return v.isReady(hall) })
	})
}

// boshAt is a player's network, in which the hall's BOSH address leads here.
type boshAt string

func (address boshAt) RoundTrip(r *http.Request) (*http.Response, error) {
	if !strings.HasPrefix(r.URL.Path, "/api/") {
		r = r.Clone(r.Context())
		r.URL, _ = url.Parse(string(address))
	}
	return http.DefaultTransport.RoundTrip(r)
}
