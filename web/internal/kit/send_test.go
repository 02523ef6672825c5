package kit_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestLongAnswersAreCompressedForThoseWhoAsk(t *testing.T) {
	long := strings.Repeat("h8 ", 1000)
	b := sitetest.New(t, func(s *kit.Site) {
		s.Handle("GET /api/long", kit.Public, func(r *kit.Request) error { return r.JSON(http.StatusAccepted, long) })
		s.Handle("GET /api/short", kit.Public, func(r *kit.Request) error { return r.JSON(http.StatusOK, "h8") })
	}).Visitor()
	b.Get("/api/long").Want(http.StatusAccepted, long)

	b.Header.Set("Accept-Encoding", "gzip, br, zstd")
	b.Get("/api/short").Want(http.StatusOK, `"h8"`)
	answer := b.Get("/api/long").Want(http.StatusAccepted)
	unpacked, err := gzip.NewReader(strings.NewReader(answer.Body))
	sitetest.Check(t, err)
	if got, err := io.ReadAll(unpacked); err != nil || string(got) != strconv.Quote(long)+"\n" {
		t.Errorf("%d bytes: %v", len(got), err)
	}
	for name, want := range map[string]string{"Content-Encoding": "gzip", "Vary": "Accept-Encoding", "Content-Length": strconv.Itoa(len(answer.Body))} {
		if got := strings.Join(answer.Header.Values(name), ", "); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
