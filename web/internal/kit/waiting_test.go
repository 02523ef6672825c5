package kit_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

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

func TestASenderWhoLeavesAfterAnUploadIsNoticed(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	noticed := make(chan struct{})
	server := httptest.NewServer(sitetest.New(t, func(s *kit.Site) {
		s.HandleUpload("POST /api/upload", kit.Public, 1<<20, func(r *kit.Request) error {
			leave()
			<-r.Context().Done() // although the handler has not read the body to its end
			close(noticed)
			return r.Context().Err()
		})
	}).Handler)
	defer server.Close()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/api/upload", strings.NewReader(strings.Repeat("x", 1<<20)))
	sitetest.Check(t, err)
	if response, err := server.Client().Do(request); err == nil {
		_ = response.Body.Close()
		t.Fatalf("answered with %s", response.Status)
	}
	<-noticed
}
