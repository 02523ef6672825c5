// Package room runs one room of the hall on one goroutine: its people, tables,
// clocks, lobby and chat. A command goes one way: in at the door (door.go), through
// its operation (operations.go) to a table, into the journal (journal.go), and only
// once that is committed out as an announcement (publish.go, replies.go).
package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
)

// A standby takes over within leaseTTL + leaseRetry of the holder's last renewal.
const (
	leaseTTL   = leases.TTL
	leaseRenew = time.Second
	leaseRetry = 500 * time.Millisecond
)

// Config describes one room's referee. Zero limits take their defaults.
type Config struct {
	Store *store.Store
	Log   zerolog.Logger
	Room  string
	// Domain is the anonymous XMPP domain, the only one whose JIDs may say hello.
	Domain string
	// Connect makes the link for one term of holding the room.
	Connect func() (link.Connection, error)
	// Holder names something that only one live process can have, such as its
	// listening address, so that a restart need not wait for its own old lease.
	Holder  string
	Metrics prometheus.Registerer

	ReturnTime  time.Duration // to come back to a game; 120 s
	MaxPlaying  int           // seats for one person at once; 4
	MaxGames    int           // 20,000, or fewer if the link is throttled
	MaxSessions int           // 20,000

	RenewEvery time.Duration // tests in virtual time renew rarely
}

// Run serves one term after another, each from gaining the lease until losing it.
func Run(ctx context.Context, cfg Config, features ...NewFeature) error {
	cfg.ReturnTime = cmp.Or(cfg.ReturnTime, 120*time.Second)
	cfg.MaxPlaying = cmp.Or(cfg.MaxPlaying, maxTables)
	cfg.MaxGames = cmp.Or(cfg.MaxGames, 20_000)
	cfg.MaxSessions = cmp.Or(cfg.MaxSessions, 20_000)
	cfg.Log = cfg.Log.With().Str("room", cfg.Room).Logger()
	meters := newMeters(cfg.Metrics, cfg.Room)
	for ctx.Err() == nil {
		connection, err := cfg.Connect()
		if err != nil {
			return err
		}
		if lease := awaitLease(ctx, cfg, connection.JID()); lease != nil {
			if err := serveTerm(ctx, newHall(cfg, lease, connection, meters, features), connection); err != nil {
				return err
			}
			cfg.Holder = "" // having lost the room, never snatch it back
		}
	}
	return nil
}

// awaitLease returns nil if ctx ends first.
func awaitLease(ctx context.Context, cfg Config, jid string) *leases.Lease {
	said := ""
	for {
		lease, err := leases.Acquire(ctx, cfg.Store, leases.Request{Room: cfg.Room, JID: jid, Holder: cfg.Holder, TTL: leaseTTL})
		if err == nil {
			return lease
		}
		if ctx.Err() == nil && err.Error() != said {
			said = err.Error()
			cfg.Log.Info().Str("cause", said).Msg("standing by")
		}
		if !Sleep(ctx, leaseRetry) {
			return nil
		}
	}
}

// serveTerm runs the hall from gaining the lease until losing it or stopping.
func serveTerm(ctx context.Context, h *hall, connection link.Connection) error {
	// The workers outlive ctx, so that a clean stop can store what it has accepted.
	h.term, h.endTerm = context.WithCancelCause(context.WithoutCancel(ctx))
	defer func() {
		h.endTerm(nil)
		h.meters.ready.Set(0)
		h.workers.Wait()
		release, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = h.lease.Release(release) // failing that, it expires
	}()
	h.workers.Go(h.keepLease)
	for err := h.restore(ctx); err != nil; err = h.restore(ctx) {
		if ctx.Err() != nil || h.term.Err() != nil {
			return nil
		}
		h.log.Error().Err(err).Msg("cannot load the room; trying again")
		Sleep(ctx, time.Second)
	}
	h.workers.Go(h.commitBatches)
	h.workers.Go(h.pollNotices)
	h.workers.Go(func() { h.endTerm(connection.Run(h.term, listener{h})) })
	if !h.loopSafely(ctx) {
		Sleep(ctx, time.Second) // in case the fault is in what was stored
	}

	switch cause := context.Cause(h.term); {
	case errors.Is(cause, leases.ErrFenced):
		h.log.Warn().Msg("another referee has taken the room")
	case cause != nil && !errors.Is(cause, context.Canceled):
		return cause
	}
	return nil
}

// loopSafely keeps a bug in one room from ending the process. The hall's memory
// may be spoilt, so the term ends; the next restores all that anybody was told.
func (h *hall) loopSafely(ctx context.Context) (ok bool) {
	defer func() {
		if fault := recover(); fault != nil {
			h.log.Error().Any("panic", fmt.Sprint(fault)).Bytes("stack", debug.Stack()).Msg("the referee failed; restoring the room")
			h.endTerm(nil)
		}
	}()
	h.loop(ctx)
	return true
}

// Sleep reports false if ctx ended first.
func Sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}
