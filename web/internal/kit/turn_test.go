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

	"github.com/herna-hall/herna/internal/fair"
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

// slowPeer takes a minute over each read or write.
type slowPeer struct{ *httptest.ResponseRecorder }

func (slowPeer) Read([]byte) (int, error) {
	time.Sleep(time.Minute)
	return 0, io.EOF
}

func (p slowPeer) Write(data []byte) (int, error) {
	time.Sleep(time.Minute)
	return p.ResponseRecorder.Write(data)
}

func TestARequestHoldsNoTurnWhileItWaits(t *testing.T) {
	answer := func() kit.Handler { return func(r *kit.Request) error { return r.JSON(http.StatusOK, nil) } }
	for name, handler := range map[string]func() kit.Handler{
		"for its reader": answer,
		"for its download's reader": func() kit.Handler {
			return func(r *kit.Request) error {
				r.Download("games.txt", "text/plain")
				_, err := r.W.Write(make([]byte, 64<<10))
				return err
			}
		},
		"in another queue": func() kit.Handler {
			engines := fair.NewQueue(fair.Limits{Places: 1, Waiting: 100})
			return func(r *kit.Request) error {
				leave, _ := engines.Enter(r.Context())
				defer leave()
				return slowWork()(r)
			}
		},
	} {
		withCrowdedSite(t, handler, func(t *testing.T, s *crowdedSite) {
			for range 40 {
				s.send(t.Context(), slowPeer{httptest.NewRecorder()}, hog, http.MethodGet, nil)
			}
			if len(s.order()) != 40 {
				t.Errorf("waiting %s, %d of 40 have begun", name, len(s.order()))
			}
		})
	}
	withCrowdedSite(t, answer, func(t *testing.T, s *crowdedSite) {
		for range 40 {
			s.send(t.Context(), httptest.NewRecorder(), hog, http.MethodPost, slowPeer{})
		}
		s.send(t.Context(), httptest.NewRecorder(), hog, http.MethodPost, strings.NewReader("a login"))
		s.send(t.Context(), httptest.NewRecorder(), other, http.MethodPost, strings.NewReader(strings.Repeat("x", 1<<20)))
		if got := s.order(); !slices.Equal(got, []string{hog, other}) {
			t.Errorf("beside slow uploads, %v were served", got)
		}
	})
}

func TestDownloadsTakeTurnsPieceByPiece(t *testing.T) {
	const pieces, piece = 5, 32 << 10
	long := func() kit.Handler {
		return func(r *kit.Request) (err error) {
			r.Download("games.txt", "text/plain")
			for i := 0; i < pieces && err == nil; i++ {
				time.Sleep(time.Second)
				_, err = r.W.Write(make([]byte, piece))
			}
			_, _ = io.WriteString(r.W, "end")
			return err
		}
	}
	withCrowdedSite(t, long, func(t *testing.T, s *crowdedSite) {
		files := make([]*httptest.ResponseRecorder, 20)
		for i := range files {
			files[i] = httptest.NewRecorder()
			s.send(t.Context(), files[i], hog, http.MethodGet, nil)
		}
		atOnce := len(s.order())
		time.Sleep(1500 * time.Millisecond)
		if atOnce > 4 || len(s.order()) != 2*atOnce {
			t.Errorf("%d began at once, and %d had after one piece", atOnce, len(s.order()))
		}
		s.requests.Wait()
		for _, file := range files {
			if file.Body.Len() != pieces*piece+3 {
				t.Errorf("a file has %d bytes", file.Body.Len())
			}
		}
	})
}

func TestADownloadThatFailsBeforeItsFirstPieceIsAnError(t *testing.T) {
	sitetest.New(t, func(s *kit.Site) {
		s.Handle("GET /file", kit.Public, func(r *kit.Request) error {
			r.Download("games.txt", "text/plain")
			_, _ = io.WriteString(r.W, "a first game")
			return kit.ErrNotFound
		})
	}).Visitor().Get("/file").Want(http.StatusNotFound, "</html>").Without("a first game")
}
