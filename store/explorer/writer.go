package explorer

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	leaseLength = 10 * time.Second
	// restFactor keeps SQLite's one writer free for two thirds of the time. A referee in another process
	// cannot queue for it, and only tries again after a few milliseconds.
	restFactor = 2
)

// errLeased says that another process is at work on the source.
var errLeased = errors.New("another process is indexing")

// writer changes one source's part of the index in short transactions, under a lease.
type writer struct {
	store  *store.Store
	source Source
	holder int64
	rested time.Time // when the next transaction may begin

	alone  bool // no move can have to wait for its transactions
	looked time.Time
}

func newWriter(s *store.Store, source Source) *writer {
	return &writer{store: s, source: source, holder: 1 + rand.Int64N(1<<62)}
}

// write runs a transaction, once the database has had its rest from the last one.
func (w *writer) write(ctx context.Context, do func(*store.Tx) error) error {
	if err := pause(ctx, time.Until(w.rested)); err != nil {
		return err
	}
	if err := w.lookForReferees(ctx); err != nil {
		return err
	}
	var begun time.Time
	err := w.store.Write(ctx, func(tx *store.Tx) error {
		begun = time.Now()
		return do(tx)
	})
	if !w.alone && err == nil {
		w.rested = time.Now().Add(restFactor * time.Since(begun))
	}
	return err
}

func (w *writer) lookForReferees(ctx context.Context) error {
	if w.store.SQL != dialect.SQLite {
		w.alone = true
	} else if time.Since(w.looked) > time.Second {
		present, err := query.Exists(ctx, w.store.Reader, `SELECT 1 FROM leases WHERE expires_at > `+w.store.SQL.Now)
		if err != nil {
			return err
		}
		w.alone, w.looked = !present, time.Now()
	}
	return nil
}

// take takes the lease if it is free, and locks its row even if it is not.
func (w *writer) take(ctx context.Context, tx *store.Tx) error {
	if err := tx.Exec(ctx, `INSERT INTO explorer_leases (source, holder, expires_at) VALUES (?, 0, 0)`+tx.SQL.Upsert("source"), w.source); err != nil {
		return err
	}
	return w.extend(ctx, tx, `(holder = ? OR expires_at <= `+tx.SQL.Now+`)`)
}

func (w *writer) extend(ctx context.Context, tx *store.Tx, mine string) error {
	n, err := tx.Affect(ctx, `UPDATE explorer_leases SET holder = ?, expires_at = `+tx.SQL.Now+` + ? WHERE source = ? AND `+mine,
		w.holder, leaseLength.Milliseconds(), w.source, w.holder)
	return query.RefuseIf(n == 0, errLeased, err)
}

// claim takes the lease, and costs no write while another holds it.
func (w *writer) claim(ctx context.Context) error {
	held, err := query.Exists(ctx, w.store.Reader,
		`SELECT 1 FROM explorer_leases WHERE source = ? AND holder <> ? AND expires_at > `+w.store.SQL.Now, w.source, w.holder)
	if err != nil || held {
		return query.RefuseIf(held, errLeased, err)
	}
	return w.write(ctx, func(tx *store.Tx) error { return w.take(ctx, tx) })
}

// leased is write for the lease's holder. It fails if anybody else has held the lease since claim.
func (w *writer) leased(ctx context.Context, do func(*store.Tx) error) error {
	return w.write(ctx, func(tx *store.Tx) error {
		if err := w.extend(ctx, tx, `holder = ?`); err != nil {
			return err
		}
		return do(tx)
	})
}

// release works after an interruption too, so that nobody has to wait for the lease to run out.
func (w *writer) release(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	return w.store.Exec(ctx, `UPDATE explorer_leases SET holder = 0, expires_at = 0 WHERE source = ? AND holder = ?`, w.source, w.holder)
}

func pause(ctx context.Context, length time.Duration) error {
	if length > 0 {
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
