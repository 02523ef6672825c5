package main

import (
	"context"
	"net"
	"net/http"
	"net/netip"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/internal/platform/collector"
	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/platform/httpserve"
	"github.com/herna-hall/herna/internal/xmpp/readiness"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
	"github.com/herna-hall/herna/web"
)

// parts says what a process runs.
type parts struct{ site, referees bool }

type (
	serveCommand   struct{ serverFlags }
	webCommand     struct{ serverFlags }
	refereeCommand struct{ serverFlags }
)

func (c *serveCommand) Run(ctx context.Context, parsed *kong.Context) error {
	return c.serve(ctx, parsed, parts{site: true, referees: true})
}

func (c *webCommand) Run(ctx context.Context, parsed *kong.Context) error {
	return c.serve(ctx, parsed, parts{site: true})
}

func (c *refereeCommand) Run(ctx context.Context, parsed *kong.Context) error {
	return c.serve(ctx, parsed, parts{referees: true})
}

// connectionsPerAddress lets a school class of 40 through, with six connections a browser.
const connectionsPerAddress = 512

// process is one running herna and what its parts share.
type process struct {
	*serverFlags // as at the start
	*settings
	log         zerolog.Logger
	store       *store.Store
	rooms       []web.Room
	proxies     []netip.Prefix
	listener    net.Listener
	plain       net.Listener        // takes plain HTTP: the listener, or with --domain the one beside it
	certificate *certificate.Keeper // nil without --domain
	site        *web.Server         // nil in a lone referee
	metrics     *prometheus.Registry
	xmpp        *xmppd.Server // nil with an outside server
	links       *links
	readiness   *readiness.Check
	health      health.Board
}

func (f *serverFlags) serve(ctx context.Context, parsed *kong.Context, runs parts) error {
	err := f.check(runs)
	if err != nil {
		return err
	}
	p := &process{serverFlags: f, log: f.logger(), metrics: newRegistry(), settings: newSettings(f, parsed)}
	p.links = newLinks(&p.health)
	if p.rooms, err = f.rooms(); err != nil {
		return err
	}
	if p.proxies, err = f.proxies(); err != nil {
		return err
	}
	if err := p.takePorts(ctx, parsed, runs); err != nil {
		return err
	}
	defer p.listener.Close()
	defer p.plain.Close()
	p.outliveTerminal(ctx, func() {
		if p.certificate != nil {
			p.certificate.Retry()
		}
	})
	if p.store, err = p.open(ctx); err != nil {
		return err
	}
	defer p.store.Close()
	if err := backups.CloseLeftBehind(ctx, p.store); err != nil {
		p.log.Warn().Err(err).Str("data", f.Data).Msg("the data folder holds a SQLite hall, which commands use unless they are given --db")
	}
	go collector.Run(ctx, heapGrowth)
	return p.run(ctx, runs)
}

// heapGrowth, in percent, trades memory against the processor's time.
const heapGrowth = 70

func (p *process) run(ctx context.Context, runs parts) error {
	mux := http.NewServeMux()
	if p.builtInXMPP() {
		p.startXMPP(mux)
		defer p.xmpp.Close()
	}
	p.readiness = p.newReadiness()
	jobs := []func(context.Context) error{p.maintain, p.takeVitals, p.watchDurability}
	var handler http.Handler = mux
	if runs.site {
		site, err := p.newSite()
		if err != nil {
			return err
		}
		p.site = site
		mux.Handle("/", site)
		mux.Handle("GET /readyz", p.guardReadiness(site))
		handler = p.watchProxies(mux)
		jobs = append(jobs, func(ctx context.Context) error { site.Run(ctx); return nil }, p.rehome(ctx), p.backUpDaily)
	} else {
		p.mountHealth(mux)
	}
	limits := httpserve.Limits{Total: 3 * p.MaxSessions, PerAddress: connectionsPerAddress * p.LimitFactor, Proxies: p.proxies}
	jobs = append(jobs, func(ctx context.Context) error { return httpserve.Serve(ctx, p.listener, handler, limits, p.log) })
	if p.certificate != nil {
		jobs = append(jobs, p.httpsJobs(mux, limits)...)
	}
	if p.MetricsListen != "" {
		listener, err := listen(ctx, "--metrics-listen", p.MetricsListen)
		if err != nil {
			return err
		}
		jobs = append(jobs, func(ctx context.Context) error {
			return httpserve.Serve(ctx, listener, metricsHandler(p.metrics), limits, p.log)
		})
	}
	first := []func(context.Context) error{func(ctx context.Context) error { return p.announce(ctx, runs) }}
	if runs.referees {
		referees, err := p.newReferees(runs)
		if err != nil {
			return err
		}
		gateway, err := p.newGateway(runs)
		if err != nil {
			return err
		}
		first = append(append(first, referees...), gateway)
	}
	return p.supervise(ctx, first, jobs)
}
