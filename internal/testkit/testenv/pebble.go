package testenv

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/internal/scratch"
)

// Pebble is an ACME authority for one test.
type Pebble struct{ *scratch.Pebble }

// NewPebble starts an authority whose certificates last so long.
func NewPebble(t testing.TB, life time.Duration) *Pebble {
	t.Helper()
	a, err := scratch.StartPebble(context.Background(), life)
	Check(t, err)
	adopt(t, a.Process)
	return &Pebble{a}
}

// RootFile gives a file with the root of the certificates that it issues, which is new at each of its starts.
func (a *Pebble) RootFile(t testing.TB) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+a.ManagementAddr+"/roots/0", http.NoBody)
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
