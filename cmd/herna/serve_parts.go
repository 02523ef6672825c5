package main

import (
	"context"
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
	"github.com/herna-hall/herna/referee"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/web"
	"github.com/herna-hall/herna/xmppbot"
)

const (
	boshPath           = "/xmpp/bosh"
	webSocketPath      = "/xmpp/websocket"
	sessionsPerAddress = 256
)

func (p *process) startXMPP(mux *http.ServeMux) {
	p.xmpp = xmppd.New(xmppd.Config{
		// The referee keeps the limit; the margin lets a full hall's players reach it to come back.
		Log: p.log, MaxSessions: p.MaxSessions + p.MaxSessions/4 + 16, MaxPerAddress: sessionsPerAddress * p.LimitFactor,
		ClientAddress: func(r *http.Request) string { return clientaddr.Key(clientaddr.Proxies(p.proxies).Client(r)) },
	})
	mux.Handle(boshPath, p.xmpp.BOSH())
	mux.Handle(webSocketPath, p.xmpp.WebSocket())
	p.XMPPAnonymousDomain, p.XMPPBOSHURL, p.XMPPWebSocketURL = xmppd.AnonymousDomain, boshPath, webSocketPath
}

func (f *serverFlags) smtpPassword() (string, error) {
	return secret("smtp-password", f.SMTPPassword, f.SMTPPasswordFile)
}

func (f *serverFlags) smtp() (web.SMTP, error) {
	password, err := f.smtpPassword()
	return web.SMTP{Addr: f.SMTPAddr, From: f.SMTPFrom, User: f.SMTPUser, Password: password, Security: f.SMTPSecurity}, err
}

func (p *process) newSite() (*web.Server, error) {
	smtp, err := p.smtp()
	if err != nil {
		return nil, err
	}
	smtp.Reread = p.rereading(smtp.Password, (*serverFlags).smtpPassword)
	return web.New(web.Config{
		Store: p.store, Log: p.log, Rooms: p.rooms, SMTP: smtp, Health: &p.health, Process: p.name(),
		AnonymousDomain: p.XMPPAnonymousDomain, BOSHURL: p.XMPPBOSHURL, WebSocketURL: p.XMPPWebSocketURL, Transport: p.Transport,
		XMPPAddr: p.XMPPAddr, PublicURL: p.PublicURL, TrustedProxies: p.proxies, LimitFactor: p.LimitFactor,
	})
}

func (p *process) newReferees(runs parts) ([]func(context.Context) error, error) {
	var jobs []func(context.Context) error
	for i, room := range p.rooms {
		bot, err := p.botConfig(i)
		if err != nil {
			return nil, err
		}
		bot.PlayersDomain = p.XMPPAnonymousDomain
		connector := &connector{process: p, room: room.Name, config: bot, patient: runs.site}
		config := referee.Config{
			Store: p.store, Log: p.log, Room: room.Name, Domain: p.XMPPAnonymousDomain,
			Holder: p.name(), Metrics: p.metrics,
			ReturnTime: p.ReturnTime, MaxPlaying: p.MaxPlaying, MaxGames: p.MaxGames, MaxSessions: p.MaxSessions,
		}
		jobs = append(jobs, func(ctx context.Context) error {
			config.Connect = func() (link.Connection, error) { return connector.connect(ctx) }
			return referee.Run(ctx, config)
		})
	}
	return jobs, nil
}

func (p *process) botConfig(room int) (xmppbot.Config, error) {
	config := xmppbot.Config{Room: p.rooms[room].JID, Log: p.log}
	if p.xmpp != nil {
		config.JID = strconv.Itoa(room+1) + "." + xmppd.ComponentDomain
		config.Component, config.Password, config.Dial = true, p.xmpp.Secret(), p.xmpp.DialComponent
		return config, nil
	}
	var err error
	if config.JID, err = p.refereeJID(room, len(p.rooms)); err != nil {
		return config, err
	}
	config.Component, config.Addr, config.CAFile, config.Rate = p.XMPPComponent, p.XMPPAddr, p.XMPPCA, p.XMPPRate
	config.Password, err = p.password()
	config.Reread = func() (fresh xmppbot.Config, err error) {
		now := p.current()
		fresh = config
		fresh.Addr, fresh.CAFile = now.XMPPAddr, now.XMPPCA
		fresh.Password, err = now.password()
		return fresh, err
	}
	return config, err
}

// maintain does the database's periodic work; any number of processes may.
func (p *process) maintain(ctx context.Context) error {
	for {
		if err := upkeep.Run(ctx, p.store, time.Now()); err != nil && ctx.Err() == nil {
			p.log.Warn().Err(err).Msg("upkeep of the database failed; trying again in a minute")
		}
		if !sleep(ctx, time.Minute) {
			return nil
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}

func newRegistry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

func metricsHandler(registry *prometheus.Registry) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
