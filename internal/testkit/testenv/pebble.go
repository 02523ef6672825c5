package testenv

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/internal/scratch"
)

// Pebble is Let's Encrypt's small ACME authority for tests. Ask it only for localhost, which needs no DNS.
type Pebble struct {
	*scratch.Process
	Directory string
	CAFile    string // of the directory's own certificate
	// HTTPAddr and TLSAddr stand for ports 80 and 443: there it looks for the answers to its challenges.
	HTTPAddr, TLSAddr string

	management string
}

// NewPebble starts an authority whose certificates last so long.
func NewPebble(t testing.TB, life time.Duration) *Pebble {
	t.Helper()
	program, err := scratch.Program("pebble")
	Check(t, err)
	addr := scratch.FreeAddr()
	a := &Pebble{Directory: "https://" + addr + "/dir", HTTPAddr: scratch.FreeAddr(), TLSAddr: scratch.FreeAddr(), management: scratch.FreeAddr()}
	a.Process, err = scratch.Start(context.Background(), "pebble", func(p *scratch.Process) (err error) {
		var keyFile string
		if a.CAFile, keyFile, err = scratch.WriteCertificate(p.Dir); err != nil {
			return err
		}
		p.Argv = []string{program, "-config", "pebble.json"}
		p.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
		p.Ready = func(ctx context.Context) error { return scratch.Listening(ctx, addr, a.management) }
		return scratch.WriteFiles(p.Dir, map[string]string{"pebble.json": fmt.Sprintf(`{"pebble": {
			"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q,
			"httpPort": %s, "tlsPort": %s, "certificateValidityPeriod": %d}}`,
			addr, a.management, a.CAFile, keyFile, scratch.PortOf(a.HTTPAddr), scratch.PortOf(a.TLSAddr), int(life.Seconds()))})
	})
	Check(t, err)
	adopt(t, a.Process)
	return a
}

// RootFile gives a file with the root of the certificates that it issues, which is new at each of its starts.
func (a *Pebble) RootFile(t testing.TB) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+a.management+"/roots/0", http.NoBody)
	Check(t, err)
	response, err := Trusting(t, a.CAFile).RoundTrip(request)
	Check(t, err)
	defer response.Body.Close()
	root, err := io.ReadAll(response.Body)
	Check(t, err)
	Check(t, scratch.WriteFiles(a.Dir, map[string]string{"root.pem": string(root)}))
	return filepath.Join(a.Dir, "root.pem")
}

// Trusting gives a transport that trusts only the authority in a file.
func Trusting(t testing.TB, caFile string) *http.Transport {
	t.Helper()
	roots, err := certificate.ReadRoots(caFile)
	Check(t, err)
	return &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}
}
