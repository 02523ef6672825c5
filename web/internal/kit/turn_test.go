package kit_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const hog, other = "192.0.2.1", "192.0.2.2"

// crowdedSite notes whose requests reach a handler. Time in it passes only when all of them wait.
type crowdedSite struct {
	*kit.Site
	requests sync.WaitGroup
	mu       sync.Mutex
	served   []string
}

func withCrowdedSite(t *testing.T, handler func() kit.Handler, test func(*testing.T, *crowdedSite)) {
	synctest.Test(t, func(t *testing.T) {
		site, err := kit.NewSite(kit.Settings{Zone: time.UTC})
		sitetest.Check(t, err)
		s, handle := &crowdedSite{Site: site}, handler()
		site.HandleUpload("/api/work", kit.Public, 8<<20, func(r *kit.Request) error {
			s.mu.Lock()
			s.served = append(s.served, r.AddrKey())
			s.mu.Unlock()
			return handle(r)
		})
		test(t, s)
		s.requests.Wait()
	})
}

// send starts a request, and returns once it is waiting for something.
func (s *crowdedSite) send(ctx context.Context, w http.ResponseWriter, from, method string, body io.Reader) {
	request := httptest.NewRequestWithContext(ctx, method, "/api/work", body)
	request.RemoteAddr = from + ":1234"
	s.requests.Go(func() { s.ServeHTTP(w, request) })
	synctest.Wait()
}

func (s *crowdedSite) order() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.served)
}

func slowWork() kit.Handler {
	return func(r *kit.Request) error {
		time.Sleep(time.Second)
		return r.JSON(http.StatusOK, nil)
	}
}

func TestAHundredRequestsOfOneAddressDoNotComeBeforeAnothers(t *testing.T) {
	for _, c := range []struct {
		method string
		size   int
	}{{http.MethodGet, 0}, {http.MethodPost, 10}, {http.MethodPost, 10 << 10}, {http.MethodPost, 200 << 10}} {
		withCrowdedSite(t, slowWork, func(t *testing.T, s *crowdedSite) {
			body := strings.Repeat("x", c.size)
			for _, from := range append(slices.Repeat([]string{hog}, 100), other) {
				s.send(t.Context(), httptest.NewRecorder(), from, c.method, strings.NewReader(body))
			}
			if at := slices.Index(s.order(), other); at < 0 || at > 4 {
				t.Errorf("%v: the other address is at %d of those served at once", c, at)
			}
			if s.requests.Wait(); len(s.order()) != 101 {
				t.Errorf("%v: %d were served in the end", c, len(s.order()))
			}
		})
	}
}

func TestRequestsWhoseSenderHasGoneAreNotWorkedOn(t *testing.T) {
	withCrowdedSite(t, slowWork, func(t *testing.T, s *crowdedSite) {
		ctx, leave := context.WithCancel(t.Context())
		for range 100 {
			s.send(ctx, httptest.NewRecorder(), hog, http.MethodGet, nil)
		}
		leave()
		if s.requests.Wait(); len(s.order()) > 4 {
			t.Errorf("%d were served", len(s.order()))
		}
	})
}
