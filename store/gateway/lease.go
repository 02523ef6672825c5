// Package gateway keeps what the hall's Jabber gateway needs: its lease and
// state, members' linked addresses, and what it has shown and done.
package gateway

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrHeld says that another process runs the gateway.
var ErrHeld = errors.New("another process runs the Jabber gateway")

// State is how the gateway fares.
type State struct {
	Address string // empty in a hall without a gateway
	Room    string // empty without a room
	// Running says that a process holds the lease, and Up that it is logged in.
	Running, Up, InRoom bool
	Fault               string    // the cause and the remedy, while it is not up or not in its room
	Since               time.Time // when Up last changed
}

// Status reads the state, from any process.
func Status(ctx context.Context, s *store.Store) (State, error) {
	var expires time.Time
	state, err := query.One(ctx, s.Reader, func(g *State) []any {
		return []any{&g.Address, &g.Room, &g.Running, &g.Up, &g.InRoom, &g.Fault, col.AsTime(&g.Since), col.AsTime(&expires)}
	}, `SELECT address, room, expires_at > `+s.SQL.Now+`, up, in_room, fault, changed_at, expires_at FROM jabber_gateway WHERE address <> ''`)
	if err != nil || state.Running {
		return state, unlessNotFound(err)
	}
	if state.Up {
		state.Since = expires
	}
	state.Up, state.InRoom, state.Fault = false, false, "no process runs the Jabber gateway; start one with the --jabber-… settings"
	return state, nil
}

// Retire forgets a gateway that nobody runs. Members' links stay, for the day when it returns.
func Retire(ctx context.Context, s *store.Store) error {
	return s.Exec(ctx, `UPDATE jabber_gateway SET address = '', room = '' WHERE expires_at <= `+s.SQL.Now)
}

// Request asks for the gateway.
type Request struct {
	Address, Room string
	Holder        string // names a place where only one process can run; may be empty
	TTL           time.Duration
}

// Lease is one process's sole right to be the gateway.
type Lease struct {
	store *store.Store
	ttl   time.Duration
	epoch int64
}

// Acquire returns ErrHeld while another's lease is unexpired. The same Holder takes over at once.
func Acquire(ctx context.Context, s *store.Store, request Request) (*Lease, error) {
	free, holder := `(expires_at <= `+s.SQL.Now+` OR holder <> '' AND holder = ?)`, col.Clip(request.Holder, 255)
	if held, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM jabber_gateway WHERE NOT `+free, holder); err != nil || held {
		return nil, query.RefuseIf(held, ErrHeld, err)
	}
	l := &Lease{store: s, ttl: request.TTL}
	return l, s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `INSERT INTO jabber_gateway (id) VALUES (1)`+s.SQL.Upsert("id")); err != nil {
			return err
		}
		taken, err := tx.Affect(ctx, `UPDATE jabber_gateway SET epoch = epoch + 1, address = ?, room = ?, holder = ?, up = 0, in_room = 0,
			fault = '', changed_at = ?, expires_at = `+s.SQL.Now+` + ? WHERE `+free,
			col.Clip(request.Address, MaxJID), col.Clip(request.Room, MaxJID), holder, col.Millis(s.Now()), l.ttl.Milliseconds(), holder)
		if err != nil || taken == 0 {
			return query.RefuseIf(taken == 0, ErrHeld, err)
		}
		l.epoch, err = query.Value[int64](ctx, tx, `SELECT epoch FROM jabber_gateway`)
		return err
	})
}

// Renew prolongs the lease and stores Up, InRoom and Fault, or returns ErrHeld.
func (l *Lease) Renew(ctx context.Context, state State) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		// MySQL assigns from left to right, so changed_at comes before up.
		return l.update(ctx, tx, `changed_at = CASE WHEN up = ? THEN changed_at ELSE ? END, up = ?, in_room = ?, fault = ?, expires_at = `+tx.SQL.Now+` + ?`,
			state.Up, col.Millis(l.store.Now()), state.Up, state.InRoom, col.Clip(state.Fault, 1000), l.ttl.Milliseconds())
	})
}

// Release lets a standby take over at once.
func (l *Lease) Release(ctx context.Context) error {
	return l.store.Write(ctx, func(tx *store.Tx) error { return l.update(ctx, tx, `epoch = epoch + 1, expires_at = `+tx.SQL.Now) })
}

func (l *Lease) update(ctx context.Context, tx *store.Tx, assignments string, args ...any) error {
	matched, err := tx.Affect(ctx, `UPDATE jabber_gateway SET `+assignments+` WHERE epoch = ?`, append(args, l.epoch)...)
	return query.RefuseIf(matched == 0, ErrHeld, err)
}

func unlessNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
