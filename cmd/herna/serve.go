package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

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

// takePorts gives a lone referee no HTTPS, so that it can share the site's settings.
func (p *process) takePorts(ctx context.Context, parsed *kong.Context, runs parts) (err error) {
	if runs.site {
		if err := p.settleHTTPS(parsed); err != nil {
			return err
		}
		if p.Domain != "" {
			return p.listenForHTTPS(ctx)
		}
	}
	p.listener, err = listen(ctx, "--listen", p.Listen)
	p.plain = p.listener
	return err
}

// heapGrowth, in percent, trades memory against the processor's time.
const heapGrowth = 70

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a free address such as 127.0.0.1:8081", flag, err)
	}
	return listener, nil
}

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

// supervise runs all until ctx ends or one fails. The referees stop first, so
// that they can store and announce their last words through the rest.
func (p *process) supervise(ctx context.Context, referees, rest []func(context.Context) error) error {
	restCtx, stopRest := context.WithCancel(context.WithoutCancel(ctx))
	defer stopRest()
	restGroup, restCtx := errgroup.WithContext(restCtx)
	for _, job := range rest {
		restGroup.Go(func() error { return job(restCtx) })
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(restCtx, stop)
	group, ctx := errgroup.WithContext(ctx)
	for _, job := range referees {
		group.Go(func() error { return job(ctx) })
	}
	<-ctx.Done()
	err := group.Wait()
	if p.xmpp != nil {
		p.xmpp.Close() // or held BOSH requests would delay the HTTP server's stop
	}
	stopRest()
	if restErr := restGroup.Wait(); err == nil {
		err = restErr
	}
	if err == nil {
		p.log.Info().Msg("stopped")
	}
	return err
}
