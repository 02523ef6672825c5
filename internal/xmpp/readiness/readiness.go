// Package readiness answers /readyz: can a player get in? It asks the database
// for a living referee, and logs in to an outside XMPP server as a player would.
package readiness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/presence"
)

const (
	// silence is how long a referee, which renews its lease every second, may fail to and still count.
	silence         = leases.TTL / 2
	nextRenewal     = 2 * time.Second
	databaseTimeout = 3 * time.Second
)

// Config describes a hall as its players meet it.
type Config struct {
	Store *store.Store
	Log   zerolog.Logger
	Rooms []string
	// EveryRoom asks for all the rooms. Otherwise one is enough, so that one
	// room's trouble does not make a load balancer drop the whole site.
	EveryRoom bool

	// These are the flags of the same names.
	PublicURL, AnonymousDomain, BOSH, WebSocket, Transport, XMPPAddr string
}

// Check is the handler of /readyz. It does nothing unless asked.
type Check struct {
	config  Config
	started time.Time
	scout   *scout

	mu       sync.Mutex
	wasReady bool
	logged   string
}

// New makes no connection.
func New(config Config) *Check {
	return &Check{config: config, started: time.Now(), scout: newScout(config)}
}

// Referees gives the JID of each room's living referee. A renewal from before this process
// started proves nothing, since the two may have been killed together, so it waits for the next.
func (c *Check) Referees(ctx context.Context) (map[string]string, error) {
	for {
		age := time.Since(c.started)
		proven, err := c.renewedWithin(ctx, min(silence, age))
		if err != nil || age > nextRenewal {
			return proven, err
		}
		if claimed, err := c.renewedWithin(ctx, silence); err != nil || len(claimed) == len(proven) {
			return proven, err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (c *Check) renewedWithin(ctx context.Context, within time.Duration) (map[string]string, error) {
	referees, err := presence.LiveReferees(ctx, c.config.Store, within)
	maps.DeleteFunc(referees, func(room, _ string) bool { return !slices.Contains(c.config.Rooms, room) })
	return referees, err
}

// obstacle is why a player cannot get in. Anybody may read the summary; the cause is for the log.
type obstacle struct {
	summary string
	cause   error
}

func (c *Check) find(ctx context.Context) *obstacle {
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	referees, err := c.Referees(ctx)
	if err != nil {
		return &obstacle{"the database does not answer", err}
	}
	for _, room := range c.config.Rooms {
		if _, alive := referees[room]; !alive && (c.config.EveryRoom || len(referees) == 0) {
			return &obstacle{summary: "the room " + room + " has no referee"}
		}
	}
	found := c.scout.latest(ctx, slices.Collect(maps.Values(referees)))
	if found == nil {
		return &obstacle{summary: "a player's login is still being tried"}
	}
	if found.shut != nil {
		return &obstacle{"players cannot log in to the XMPP server", found.shut}
	}
	var refusals []error
	for _, referee := range referees {
		if refusal := found.refusals[referee]; refusal != nil {
			refusals = append(refusals, refusal)
		}
	}
	if len(refusals) == len(referees) || c.config.EveryRoom && len(refusals) > 0 {
		return &obstacle{"players cannot reach the referee", errors.Join(refusals...)}
	}
	return nil
}

func (c *Check) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A caller who hangs up must not pass for a database that fails.
	found := c.find(context.WithoutCancel(r.Context()))
	c.logChange(found)
	w.Header().Set("Cache-Control", "no-store")
	if found != nil {
		http.Error(w, found.summary, http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintln(w, "ready")
}

func (c *Check) logChange(found *obstacle) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case found == nil:
		if c.logged != "" {
			c.config.Log.Info().Msg("ready")
		}
		c.wasReady, c.logged = true, ""
	case found.summary != c.logged:
		level := zerolog.WarnLevel
		if !c.wasReady && found.cause == nil { // as at every start
			level = zerolog.InfoLevel
		}
		c.config.Log.WithLevel(level).Err(found.cause).Msg("not ready: " + found.summary)
		c.logged = found.summary
	}
}
