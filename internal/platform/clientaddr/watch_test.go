package clientaddr

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

func TestVisitorsNeitherFloodTheLogNorGetRecommended(t *testing.T) {
	var log strings.Builder
	watch := NewWatch(http.NotFoundHandler(), Proxies{netip.MustParsePrefix("172.16.0.1/32")}, zerolog.New(&log))
	visit := func(peer string, header ...string) string {
		r, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, Path, http.NoBody), httptest.NewRecorder()
		if r.RemoteAddr = peer + ":5000"; header != nil {
			r.Header.Set(header[0], header[1])
		}
		watch.ServeHTTP(answer, r)
		return answer.Body.String()
	}
	wantLines := func(n int, last string) {
		t.Helper()
		if strings.Count(log.String(), "\n") != n || !strings.Contains(log.String(), last) || strings.Contains(log.String(), "10.0.") {
			t.Fatalf("want %d lines and %q:\n%s", n, last, &log)
		}
	}
	visit("127.0.0.1")
	visit("172.16.0.1")
	if seen := visit("172.16.0.1", "X-Forwarded-For", "192.0.2.1"); strings.Contains(seen, "172.16") {
		t.Errorf("a visitor learns the proxy's address: %s", seen)
	}
	wantLines(0, "")
	for i := range 100 {
		visit(fmt.Sprint("10.0.0.", i), "X-Forwarded-For", fmt.Sprint("10.0.1.", i))
	}
	wantLines(1, "anybody can send")
	if seen := visit("192.0.2.1"); strings.Contains(seen, "10.0.") {
		t.Errorf("doctor would be told of a visitor: %s", seen)
	}
	for range 2 {
		visit("127.0.0.1", "X-Real-IP", "10.0.1.1")
	}
	wantLines(2, "add 127.0.0.1")
	visit("172.16.0.1", "X-Real-IP", "10.0.1.1")
	wantLines(3, "sends no X-Forwarded-For")
}
