package doctor

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/store"
)

func TestProxiesAreFound(t *testing.T) {
	local := clientaddr.Proxies{netip.MustParsePrefix("127.0.0.1/32")}
	for want, c := range map[string]struct {
		trusted clientaddr.Proxies
		sends   []string // as X-Forwarded-For; nil for no proxy
	}{
		"ok proxy .*with no proxy":                              {nil, nil},
		"ok proxy .*no proxy":                                   {local, nil},
		"ok proxy .*trusted proxy.* from 192.0.2.1":             {local, []string{"192.0.2.1"}},
		"FAIL proxy the proxy at 127.0.0.1 is not in":           {nil, []string{"192.0.2.1"}},
		"FAIL proxy the proxy at 198.51.100.1 is not in":        {local, []string{"192.0.2.1, 198.51.100.1"}},
		"FAIL proxy the proxy at 127.0.0.1 sends no":            {local, []string{}},
		"FAIL proxy something at 127.0.0.1 .*only then add it ": {nil, []string{}},
	} {
		t.Run(want, func(t *testing.T) {
			serve := func(handler http.Handler) *url.URL {
				server := httptest.NewServer(handler)
				t.Cleanup(server.Close)
				return &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
			}
			hall := serve(clientaddr.NewWatch(http.NotFoundHandler(), c.trusted, zerolog.Nop()))
			config := Config{Store: store.Config{Dir: t.TempDir()}, Site: hall, Proxies: c.trusted, Patience: time.Minute}
			if c.sends != nil {
				config.Site = serve(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
					r.SetURL(hall)
					r.Out.Header["X-Forwarded-For"] = c.sends
				}})
			}
			diagnose(t, config, want)
		})
	}

	stopped := Config{Store: store.Config{Dir: t.TempDir()}, Site: &url.URL{Scheme: "https", Host: scratch.FreeAddr()}, Patience: time.Minute}
	diagnose(t, stopped, "FAIL proxy .*--trusted-proxies names none")
	stopped.Proxies = local
	diagnose(t, stopped, "skip proxy .*while the hall runs")
}
