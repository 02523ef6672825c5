// Package leases is a referee's way into the store: its sole right to a room, and what it commits there.
package leases

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/pulse"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

// errHeld says that another referee holds the room.
var errHeld = errors.New("another referee holds the room")

// ErrFenced says that a lease has passed to another referee, so nothing was written.
var ErrFenced = errors.New("the room has passed to another referee")

// TTL is how long a referee's lease outlasts its last renewal.
const TTL = 8 * time.Second

// Request asks for a room.
type Request struct {
	Room   string
	JID    string        // the referee's, which web hands to players
	Holder string        // names a place where only one referee can run, such as a listening address; may be empty
	TTL    time.Duration // how long the lease outlasts the last Renew
}

// Lease is one referee's sole right to write a room's games. Its methods are safe for concurrent use.
type Lease struct {
	store *store.Store
	room  string
	ttl   time.Duration
	epoch int64

	committing sync.Mutex
	batch      int64                 // the last transaction known to be committed
	logSeq     int64                 // the last row of the log known to be committed
	unsure     []played.RatingChange // of the latest try that reached its COMMIT

	polling    sync.Mutex
	lastNotice int64
}

// Acquire takes a room, or refuses while another's lease is unexpired by the
// database's clock. The same Holder takes over at once, since its predecessor must be dead.
func Acquire(ctx context.Context, s *store.Store, request Request) (*Lease, error) {
	free := `(expires_at <= ` + s.SQL.Now + ` OR holder <> '' AND holder = ?)`
	// A standby asks often, and must not queue for the row that every move locks.
	held, err := query.Exists(ctx, s.HallReader, `SELECT 1 FROM leases WHERE room = ? AND NOT `+free, request.Room, request.Holder)
	if err != nil {
		return nil, err
	}
	if held {
		return nil, errHeld
	}
	l := &Lease{store: s, room: request.Room, ttl: request.TTL}
	err = s.Transact(ctx, true, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `INSERT INTO leases (room) VALUES (?)`+s.SQL.Upsert("room"), l.room); err != nil {
			return err
		}
		err := tx.AffectOne(ctx, `UPDATE leases SET epoch = epoch + 1, jid = ?, holder = ?, ready = 0, expires_at = `+s.SQL.Now+` + ?
			WHERE room = ? AND `+free, request.JID, request.Holder, l.ttl.Milliseconds(), l.room, request.Holder)
		if errors.Is(err, store.ErrNotFound) {
			return errHeld
		}
		if err != nil {
			return err
		}
		if err := tx.Exec(ctx, `DELETE FROM presence WHERE room = ?`, l.room); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `SELECT epoch, batch,
			COALESCE((SELECT MAX(seq) FROM action_log WHERE room = ? AND seq > l.log_seq), log_seq),
			(SELECT counted FROM counters WHERE name = 'notices')
			FROM leases l WHERE room = ?`, l.room, l.room).Scan(&l.epoch, &l.batch, &l.logSeq, &l.lastNotice)
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Renew prolongs the lease and says whether the room can take games, or returns ErrFenced.
func (l *Lease) Renew(ctx context.Context, ready bool) error {
	return l.store.Transact(ctx, true, func(tx *store.Tx) error {
		return l.update(ctx, tx, `ready = ?, expires_at = `+tx.SQL.Now+` + ?`, ready, l.ttl.Milliseconds())
	})
}

// Release gives the room up, so that a standby need not wait. A lease already lost is no error.
func (l *Lease) Release(ctx context.Context) error {
	err := l.store.Transact(ctx, true, func(tx *store.Tx) error {
		return l.update(ctx, tx, `epoch = epoch + 1, ready = 0, expires_at = 0`)
	})
	if errors.Is(err, ErrFenced) {
		return nil
	}
	return err
}

func (l *Lease) update(ctx context.Context, tx *store.Tx, assignments string, args ...any) error {
	err := tx.AffectOne(ctx, `UPDATE leases SET `+assignments+` WHERE room = ? AND epoch = ?`, append(args, l.room, l.epoch)...)
	if errors.Is(err, store.ErrNotFound) {
		return ErrFenced
	}
	return err
}

// Poll returns the notices since the last poll, in order, and whether a web process is alive.
func (l *Lease) Poll(ctx context.Context) (notices []store.Notice, webAlive bool, err error) {
	l.polling.Lock()
	defer l.polling.Unlock()
	s, last := l.store, l.lastNotice
	webAlive, err = query.Value[bool](ctx, s.HallReader, `SELECT counted + ? > `+s.SQL.Now+` FROM counters WHERE name = 'web_beat'`,
		pulse.WebSilence.Milliseconds())
	if err != nil {
		return nil, false, err
	}
	notices, err = query.All(ctx, s.HallReader, func(n *store.Notice) []any { return []any{&last, &n.Kind, &n.Subject} },
		`SELECT id, kind, subject FROM notices WHERE id > ? ORDER BY id`, l.lastNotice)
	if err != nil {
		return nil, false, err
	}
	l.lastNotice = last
	return notices, webAlive, nil
}

// Recover returns the room's tables and running games.
func (l *Lease) Recover(ctx context.Context) (Recovery, error) {
	tables, err := query.All(ctx, l.store.HallReader, func(t *TableRecord) []any { return []any{&t.Number, &t.Step, &t.State} },
		`SELECT table_no, step, state FROM room_tables WHERE room = ? ORDER BY table_no`, l.room)
	if err != nil {
		return Recovery{}, err
	}
	running, err := played.InRoom(ctx, l.store, l.room)
	return Recovery{Tables: tables, Running: running}, err
}
