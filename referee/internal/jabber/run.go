// Package jabber lets members play correspondence games from any Jabber client, in plain chat.
// One gateway serves the whole hall. It shares only the database with the rooms, which carry
// out its orders, so nothing that befalls it reaches a game in a browser.
package jabber

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
)

const (
	leaseTTL   = 15 * time.Second
	renewEvery = 3 * time.Second
)

// Config describes the gateway.
type Config struct {
	Store      *store.Store
	Log        zerolog.Logger
	Health     *health.Board
	Connection chat.Connection
	Holder     string // names a place where only one process can run
	SiteURL    string // without a slash at its end
	Language   string // for strangers and the room
	HomeRoom   string // of the games that it begins against the computer
}

// Run is the gateway whenever it can hold the lease, and stands by while another does, until ctx ends.
func Run(ctx context.Context, config Config) {
	request := gateway.Request{Address: config.Connection.Address(), Room: config.Connection.Room(), Holder: config.Holder, TTL: leaseTTL}
	for {
		if lease, err := gateway.Acquire(ctx, config.Store, request); err == nil {
			newTerm(ctx, config, lease).serve()
		} else if !errors.Is(err, gateway.ErrHeld) && ctx.Err() == nil {
			config.Log.Warn().Err(err).Msg("cannot take the Jabber gateway's lease; retrying")
		}
		if !sleep(ctx, renewEvery) {
			return
		}
	}
}

// term is the gateway for as long as it holds one lease.
type term struct {
	Config
	ctx    context.Context
	end    context.CancelFunc
	lease  *gateway.Lease
	common *locale.Locale // Config's Language
	boxes  mailboxes
	limits limits
	jobs   sync.WaitGroup

	mu      sync.Mutex
	state   gateway.State
	changed chan struct{}
}

func newTerm(ctx context.Context, config Config, lease *gateway.Lease) *term {
	g := &term{Config: config, lease: lease, common: locale.For(config.Language), limits: newLimits(), changed: make(chan struct{}, 1)}
	g.ctx, g.end = context.WithCancel(ctx)
	return g
}

func (g *term) serve() {
	g.jobs.Go(func() { g.Connection.Run(g.ctx, g) })
	g.every(noticeEvery, "sending notices", g.newPostman().round)
	g.every(announceEvery, "announcing", g.newCrier().round)
	g.every(sweepEvery, "clearing the roster", g.newSweeper().round)
	g.keepLease()
	g.end()
	g.jobs.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(g.ctx), time.Second)
	defer cancel()
	_ = g.lease.Release(ctx) // or it runs out
	g.Health.Post(health.Report{Part: health.Gateway, Name: g.Connection.Address()})
}

// keepLease returns when the lease is lost, or may be.
func (g *term) keepLease() {
	for renewed := time.Now(); ; {
		select {
		case <-g.ctx.Done():
			return
		case <-g.changed:
		case <-time.After(renewEvery):
		}
		began := time.Now()
		ctx, cancel := context.WithDeadline(g.ctx, renewed.Add(leaseTTL))
		err := g.lease.Renew(ctx, g.current())
		cancel()
		if err == nil {
			renewed = began
		} else if errors.Is(err, gateway.ErrHeld) || time.Since(renewed) >= leaseTTL {
			g.Log.Warn().Err(err).Msg("the Jabber gateway has lost its lease; standing by")
			return
		}
	}
}

// every runs a chore again and again, while the gateway is logged in.
func (g *term) every(pause time.Duration, what string, chore func() error) {
	g.jobs.Go(func() {
		for sleep(g.ctx, pause) {
			if g.current().Up && !g.attempt(what, chore) {
				sleep(g.ctx, 10*time.Second) // spares the log
			}
		}
	})
}

// attempt logs a failure. It stops a panic too, which would take the process's rooms with it.
func (g *term) attempt(what string, do func() error) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			g.Log.Error().Interface("panic", cause).Bytes("stack", debug.Stack()).Msg("the Jabber gateway failed at " + what)
		}
	}()
	err := do()
	if err != nil && g.ctx.Err() == nil {
		g.Log.Warn().Err(err).Msg("the Jabber gateway failed at " + what)
	}
	return err == nil
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
