package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
)

var ratedGomoku = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 30}, Rated: true}

func (v *visit) until(what string, done func() bool) {
	v.Helper()
	for !done() {
		select {
		case <-time.After(50 * time.Millisecond):
		case <-v.ctx.Done():
			v.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestADeadProxyCostsNoGame(t *testing.T) {
	t.Parallel()
	const returnTime = 5 * time.Second
	front := scratch.FreeAddr()
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{"--trusted-proxies=127.0.0.1", "--return-time=" + returnTime.String()}})
	proxy := testenv.NewProxy(t, front, strings.TrimPrefix(hall.URL, "http://"), scratch.FreeAddr())
	authority, err := os.ReadFile(proxy.CAFile)
	testenv.Check(t, err)
	trusting := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: x509.NewCertPool()}}
	trusting.TLSClientConfig.RootCAs.AppendCertsFromPEM(authority)
	v := visitHall(t, hall.URL, hallclient.WebSocket)
	v.newSite = func() *hallclient.Site {
		site := hallclient.NewSite("https://" + front)
		site.HTTP.Transport = trusting
		return site
	}
	sites := map[string]*hallclient.Site{}
	enter := func() *hallclient.Client {
		site := v.member()
		tab := v.tab(site)
		sites[tab.Nick()] = site
		return tab
	}
	one := enter()
	v.transport = hallclient.BOSH // whose end the server does not notice
	g := v.startGame(one, enter(), ratedGomoku)
	code := g.play("h8 a1").Code
	games, err := store.Open(v.ctx, store.Config{Dir: hall.DataDir})
	v.must(err)
	defer games.Close()

	proxy.Kill()
	var stored played.Game
	v.until("the time to return to pass", func() bool {
		stored, err = played.Find(v.ctx, games, code)
		v.must(err)
		pause := slices.IndexFunc(stored.Actions, func(a game.Line) bool { return a.Text == "pause:outage" })
		return stored.End != "" || pause >= 0 && time.Since(stored.Actions[pause].At) > returnTime+time.Second
	})
	if stored.End != "" {
		t.Fatalf("the game ended by %s", stored.End)
	}

	v.must(proxy.Start(v.ctx))
	g.first, g.second = v.tab(sites[g.first.Nick()]), v.tab(sites[g.second.Nick()])
	if end := g.play("i8 a3 j8 a5 k8 a7 l8"); end.End != "five" {
		t.Errorf("the game ended by %q", end.End)
	}
}
