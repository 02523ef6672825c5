package e2e

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

// errand is a request: a GET, or a POST of JSON.
type errand struct{ path, body string }

// BenchmarkBesideAGreedyVisitor times one visitor's request on a real hall, alone and
// just after another address has sent many at once.
func BenchmarkBesideAGreedyVisitor(b *testing.B) {
	veteran, dir := "/players/"+storetest.Nick(0), b.TempDir()
	past := storetest.History{Players: 4, Games: 16_000, From: time.Now().AddDate(-3, 0, 0), To: time.Now()}
	testenv.Check(b, past.Write(b.Context(), store.Config{Dir: dir}))
	hint := errand{"/api/v1/hints", `{"game":"gomoku","moves":["h8","i9","j7","h10","k10","f7"]}`}
	login := errand{"/api/v1/sessions", `{"nick":"somebody","password":"correct horse"}`}
	thinking := slices.Repeat([]errand{hint}, 19)
	for game := range 9 {
		thinking = append(thinking, errand{"/api/v1/games/" + storetest.Code(game) + "/review", "{}"})
	}
	for _, c := range []struct {
		name   string
		modest errand
		greedy []errand
		games  int // against the computer
	}{
		{"hint", hint, thinking, 20},
		{"profiles", errand{path: "/"}, slices.Repeat([]errand{{path: veteran}}, 100), 0},
		{"downloads", errand{path: "/"}, slices.Repeat([]errand{{path: veteran + "/download?format=sgf"}}, 40), 0},
		{"logins", login, slices.Repeat([]errand{login}, 10), 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			var alone, beside time.Duration
			for b.Loop() {
				hall := testenv.NewHerna(b, scratch.HernaOptions{Flags: []string{"--data=" + dir, "--trusted-proxies=127.0.0.1/32"}})
				timed := func() time.Duration {
					began := time.Now()
					if status := c.modest.run(b.Context(), hall.URL, "192.0.2.1"); status != http.StatusOK {
						b.Fatalf("status %d", status)
					}
					return time.Since(began)
				}
				errand{"/api/v1/accounts", login.body}.run(b.Context(), hall.URL, "192.0.2.1")
				alone += timed()
				for range c.games {
					setTheComputerThinking(b, hall.URL, "192.0.2.2")
				}
				ctx, leave := context.WithCancel(b.Context())
				var load sync.WaitGroup
				for _, e := range c.greedy {
					load.Go(func() { e.run(ctx, hall.URL, "192.0.2.2") })
				}
				time.Sleep(100 * time.Millisecond) // for them to arrive
				beside += timed()
				leave()
				load.Wait()
				testenv.Check(b, hall.Stop())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(alone.Seconds()*1000/float64(b.N), "alone-ms")
			b.ReportMetric(beside.Seconds()*1000/float64(b.N), "beside-ms")
		})
	}
}

func setTheComputerThinking(b *testing.B, hall, from string) {
	b.Helper()
	site := hallclient.NewSite(hall)
	site.Header = http.Header{"X-Forwarded-For": {from}}
	guest, err := hallclient.Connect(b.Context(), site, hallclient.Options{})
	testenv.Check(b, err)
	b.Cleanup(func() { guest.Close() })
	var table wire.Table
	testenv.Check(b, guest.Do(b.Context(), map[string]any{"op": "computer", "game": "gomoku", "level": 6, "side": "black"}, &table))
	testenv.Check(b, guest.Move(b.Context(), table, "e6")) // not in its book
}

// run returns the status, or 0 if there was no answer.
func (e errand) run(ctx context.Context, site, from string) int {
	method := http.MethodGet
	if e.body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, site+e.path, strings.NewReader(e.body))
	if err != nil {
		return 0
	}
	request.Header.Set("X-Forwarded-For", from)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // a download goes on only while it is read
	return response.StatusCode
}
