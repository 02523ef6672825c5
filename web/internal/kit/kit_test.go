package kit_test

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestALimiterAllowsABurstAndThenAPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := (&kit.Site{Settings: kit.Settings{LimitFactor: 2}}).NewLimiter(3, time.Minute)
		allowed := func(key string) (n int) {
			for limiter.Take(key) == nil {
				n++
			}
			return n
		}
		first, other := allowed("a"), allowed("b")
		limiter.Refund("a")
		refunded := allowed("a")
		time.Sleep(time.Minute)
		later := allowed("a")
		time.Sleep(time.Hour)
		if got := [...]int{first, other, refunded, later, allowed("a")}; got != [...]int{6, 6, 1, 2, 6} {
			t.Errorf("allowed %v", got)
		}
	})
}

func TestStaticFilesAreCompressedAndKeptByVersion(t *testing.T) {
	script := strings.Repeat("play();", 1000)
	site, err := kit.NewSite(kit.Settings{Zone: time.UTC, Static: fstest.MapFS{"bundle/a.js": {Data: []byte(script)}}})
	sitetest.Check(t, err)
	b := (&sitetest.Hall{Handler: site, T: t}).Visitor()
	b.Header.Set("Accept-Encoding", "gzip, br")
	answer := b.Get(site.Asset("bundle/a.js")).Want(http.StatusOK)
	unpacked, err := gzip.NewReader(strings.NewReader(answer.Body))
	sitetest.Check(t, err)
	if got, _ := io.ReadAll(unpacked); string(got) != script || !strings.Contains(answer.Header.Get("Cache-Control"), "immutable") {
		t.Errorf("%d bytes with %v", len(got), answer.Header)
	}
	if got := b.Get("/static/bundle/a.js?v=older").Header.Get("Cache-Control"); got != "no-cache" {
		t.Errorf("another version is served with %q", got)
	}
	b.Header = http.Header{"If-None-Match": {answer.Header.Get("ETag")}}
	b.Get("/static/bundle/a.js").Want(http.StatusNotModified)
	b.Get("/static/bundle/b.js").Want(http.StatusNotFound)
	b.Get("/static/messages/cs/game_end.json").Want(http.StatusOK, `"game.renju":"Rendžu"`, "end.five").Without("nav.play")
}

func TestFailuresShowNothingOfTheirCause(t *testing.T) {
	b := sitetest.New(t, func(s *kit.Site) {
		s.Handle("GET /fails", kit.Public, func(*kit.Request) error { return errors.New("a secret") })
		s.Handle("GET /api/panics", kit.Public, func(*kit.Request) error { panic("a secret") })
	}).Visitor()
	b.Get("/fails").Want(http.StatusInternalServerError, "on our side").Without("a secret")
	b.Get("/api/panics").Want(http.StatusInternalServerError, `{"error":"internal"}`)
}

func TestADownloadThatFailsHalfWayIsNotTakenForWhole(t *testing.T) {
	server := httptest.NewServer(sitetest.New(t, func(s *kit.Site) {
		s.Handle("GET /file", kit.Public, func(r *kit.Request) error {
			r.Download("games.txt", "text/plain")
			_, _ = r.W.Write(make([]byte, 64<<10))
			return errors.New("the database has gone")
		})
	}).Handler)
	defer server.Close()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/file", nil)
	sitetest.Check(t, err)
	response, err := server.Client().Do(request)
	sitetest.Check(t, err)
	defer func() { _ = response.Body.Close() }()
	if _, err := io.ReadAll(response.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("reading ended with %v", err)
	}
}
