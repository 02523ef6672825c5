package chaos

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestSessionsLeaveNothingBehind(t *testing.T) {
	metrics := scratch.FreeAddr()
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{localFlags, "--metrics-listen=" + metrics}})
	read := func(path, pattern string) float64 {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+metrics+path, http.NoBody)
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		must(t, err)
		value, err := strconv.ParseFloat(string(regexp.MustCompile(pattern + ` (\S+)`).FindSubmatch(text)[1]), 64)
		must(t, err)
		return value
	}
	gauge := func(name string) float64 { return read("/metrics", `\n`+name+`\S*`) }
	// The database's pools keep a few more connections after use than at the start.
	allowed := gauge("go_goroutines") + 20

	sessions := sized(100, 10_000)
	for round := range sized(1, 2) {
		comeAndGo(t, hall.URL, sessions)
		hallclient.CloseIdleConnections()
		await(t, "the referee has forgotten everybody, and their goroutines have ended", func() bool {
			return gauge("herna_people_known")+gauge("herna_tables_open") == 0 && gauge("go_goroutines") <= allowed
		})
		read("/debug/pprof/heap?gc=1&debug=1", `# HeapAlloc =`) // pooled buffers last two collections
		t.Logf("after %d sessions: %.0f goroutines, %.1f MiB of live heap",
			(round+1)*sessions, gauge("go_goroutines"), read("/debug/pprof/heap?gc=1&debug=1", `# HeapAlloc =`)/(1<<20))
	}
}

func comeAndGo(t *testing.T, url string, sessions int) {
	t.Helper()
	var visitors errgroup.Group
	visitors.SetLimit(50)
	for i := range sessions {
		visitors.Go(func() error {
			transport := []hallclient.Transport{hallclient.WebSocket, hallclient.BOSH}[i%2]
			client, err := hallclient.Connect(t.Context(), hallclient.NewSite(url), hallclient.Options{Transport: transport, Timeout: patience})
			if err != nil {
				return err
			}
			defer client.Close()
			return client.Do(t.Context(), wire.Command{Op: "open", Settings: &wire.Settings{Spec: game.Spec{Game: "renju"}, TimeControl: game.TimeControl{Minutes: 5}}}, nil)
		})
	}
	must(t, visitors.Wait())
}
