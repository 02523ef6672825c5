package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestBehindNginx(t *testing.T) {
	t.Parallel()
	t.Run("built-in server", func(t *testing.T) { playBehindNginx(t, scratch.FreeAddr(), scratch.FreeAddr()) })
	t.Run("outside server", func(t *testing.T) {
		front, xmpp := scratch.FreeAddr(), testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
		playBehindNginx(t, front, xmpp.HTTPAddr, append(xmpp.ComponentFlags(scratch.Component),
			"--xmpp-bosh-url=https://"+front+"/http-bind", "--xmpp-websocket-url=wss://"+front+"/xmpp-websocket")...)
	})
}

func playBehindNginx(t *testing.T, front, xmppAddr string, flags ...string) {
	url := "https://" + front
	flags = append(flags, "--public-url="+url, "--trusted-proxies=127.0.0.1")
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: flags})
	proxy := testenv.NewProxy(t, front, strings.TrimPrefix(hall.URL, "http://"), xmppAddr)

	authority, err := os.ReadFile(proxy.CAFile)
	testenv.Check(t, err)
	trusting := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: x509.NewCertPool()}}
	trusting.TLSClientConfig.RootCAs.AppendCertsFromPEM(authority)
	for _, transport := range []hallclient.Transport{hallclient.BOSH, hallclient.WebSocket} {
		v := visitHall(t, url, transport)
		v.newSite = func() *hallclient.Site {
			site := hallclient.NewSite(url)
			site.HTTP.Transport, site.Header = trusting, http.Header{"Origin": {url}}
			return site
		}
		v.playAGame()
	}

	get := func(address string) http.Header {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, http.NoBody)
		testenv.Check(t, err)
		request.Header.Set("Referer", request.URL.Query().Get("from"))
		response, err := trusting.RoundTrip(request)
		testenv.Check(t, err)
		defer response.Body.Close()
		return response.Header
	}
	loopbacks := []string{"127.0.0.1"}
	if proxy.IPv6 {
		loopbacks = append(loopbacks, "[::1]")
	}
	for _, host := range loopbacks {
		at := strings.NewReplacer("127.0.0.1", host).Replace
		if got := get(at("http://"+proxy.PlainAddr) + "/play?table=3").Get("Location"); got != url+"/play?table=3" {
			t.Errorf("plain HTTP on %s leads to %q", host, got)
		}
		get(at(url) + "/reset/SECRET")
		get(at(url) + "/signup?next=%2fsetup%2fSECRET")
		get(at(url) + "/setup/SECRET")
		get(at(url) + "/healthz?from=%2Freset%2FSECRET")
	}

	// doctor, run beside the live hall, goes through the proxy and disturbs nothing.
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	doctor := []string{"env", "SSL_CERT_FILE=" + proxy.CAFile, binary, "doctor", "--data=" + hall.DataDir, "--listen=" + strings.TrimPrefix(hall.URL, "http://")}
	report := run(t, filepath.Dir(hall.DataDir), append(doctor, flags...)...)
	if strings.Count(report, "round trip") != 2 || !strings.Contains(report, "behind a trusted proxy") || strings.Contains(hall.Output(), `"level":"warn"`) {
		t.Errorf("doctor said:\n%s", report)
	}
	if requests, _ := os.ReadFile(proxy.AccessLog); !bytes.Contains(requests, []byte("/api/v1/tokens")) || bytes.Contains(requests, []byte("SECRET")) {
		t.Errorf("nginx logged:\n%s", requests)
	}
}

func TestAnUnnamedProxyIsTold(t *testing.T) {
	t.Parallel()
	hall, front := testenv.NewHerna(t, scratch.HernaOptions{}), scratch.FreeAddr()
	proxy := testenv.NewProxy(t, front, strings.TrimPrefix(hall.URL, "http://"), scratch.FreeAddr())
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	// The second finds it without being told the way through it.
	for _, flag := range []string{"--public-url=https://" + front, "--listen=" + strings.TrimPrefix(hall.URL, "http://")} {
		doctor := exec.CommandContext(t.Context(), binary, "doctor", "--data="+hall.DataDir, "--listen="+scratch.FreeAddr(), flag)
		doctor.Env = append(os.Environ(), "SSL_CERT_FILE="+proxy.CAFile)
		if report, err := doctor.CombinedOutput(); err == nil || !bytes.Contains(report, []byte("the proxy at 127.0.0.1 is not in")) {
			t.Errorf("doctor %s: %v\n%s", flag, err, report)
		}
	}
	if strings.Count(hall.Output(), "not in --trusted-proxies") != 1 {
		t.Errorf("the hall logged:\n%s", hall.Output())
	}
}
