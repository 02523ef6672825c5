// Package gateway keeps what the hall's Jabber gateway needs: its lease and
// state, members' linked addresses, and what it has shown and done.
package gateway

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrHeld says that another process runs the gateway.
var ErrHeld = lease.ErrHeld

const running lease.Job = "jabber gateway"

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
	}, `SELECT address, room, `+running.Expiry("0")+` > `+s.SQL.Now+`, up, in_room, fault, changed_at, `+running.Expiry("0")+`
		FROM jabber_gateway WHERE address <> ''`)
	if err != nil || state.Running {
		return state, unlessNotFound(err)
	}
	if state.Up && expires.After(state.Since) {
		state.Since = expires
	}
	state.Up, state.InRoom, state.Fault = false, false, "no process runs the Jabber gateway; start one with the --jabber-… settings"
	return state, nil
}

// Retire forgets a gateway that nobody runs. Members' links stay, for the day when it returns.
func Retire(ctx context.Context, s *store.Store) error {
	return lease.IfHeld(s.Write(ctx, func(tx *store.Tx) error {
		if err := running.On(0).Take(ctx, tx, 0); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE jabber_gateway SET address = '', room = ''`)
	}), nil)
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
	lease lease.Lease
}

// Acquire returns ErrHeld while another's lease is unexpired. The same Holder takes over at once.
func Acquire(ctx context.Context, s *store.Store, request Request) (*Lease, error) {
	l := &Lease{store: s, ttl: request.TTL, lease: running.On(0).At(request.Holder)}
	if err := l.lease.Check(ctx, s); err != nil {
		return nil, err
	}
	return l, s.Write(ctx, func(tx *store.Tx) error {
		if err := l.lease.Take(ctx, tx, l.ttl); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO jabber_gateway (id, address, room, up, in_room, fault, changed_at) VALUES (1, ?, ?, 0, 0, '', ?)`+
			s.SQL.Upsert("id", "address", "room", "up", "in_room", "fault", "changed_at"),
			col.Clip(request.Address, MaxJID), col.Clip(request.Room, MaxJID), col.Millis(s.Now()))
	})
}

// Renew prolongs the lease and stores Up, InRoom and Fault, or returns ErrHeld.
func (l *Lease) Renew(ctx context.Context, state State) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		if err := l.lease.Renew(ctx, tx, l.ttl); err != nil {
			return err
		}
		return saveState(ctx, tx, state)
	})
}

// Release lets a standby take over at once.
func (l *Lease) Release(ctx context.Context) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		if err := l.lease.Release(ctx, tx); err != nil {
			return err
		}
		return saveState(ctx, tx, State{})
	})
}

func saveState(ctx context.Context, tx *store.Tx, state State) error {
	// MySQL assigns from left to right, so changed_at comes before up.
	return tx.Exec(ctx, `UPDATE jabber_gateway SET changed_at = CASE WHEN up = ? THEN changed_at ELSE ? END, up = ?, in_room = ?, fault = ?`,
		state.Up, col.Millis(tx.Store.Now()), state.Up, state.InRoom, col.Clip(state.Fault, 1000))
}

func unlessNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
