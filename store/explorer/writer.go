package explorer

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	indexing    lease.Job = "explorer"
	leaseLength           = 10 * time.Second
	// restFactor keeps SQLite's one writer free for two thirds of the time. A referee in another process
	// cannot queue for it, and only tries again after a few milliseconds.
	restFactor = 2
)

// writer changes one source's part of the index in short transactions, under a lease.
type writer struct {
	store  *store.Store
	source Source
	lease  lease.Lease
	rested time.Time // when the next transaction may begin

	alone  bool // no move can have to wait for its transactions
	looked time.Time
}

func newWriter(s *store.Store, source Source) *writer {
	return &writer{store: s, source: source, lease: indexing.On(int64(source))}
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

// claim takes the lease, and costs no write while another holds it.
func (w *writer) claim(ctx context.Context) error {
	if err := w.lease.Check(ctx, w.store); err != nil {
		return err
	}
	return w.write(ctx, func(tx *store.Tx) error { return w.lease.Take(ctx, tx, leaseLength) })
}

// leased is write for the lease's holder. It fails if anybody else has held the lease since claim.
func (w *writer) leased(ctx context.Context, do func(*store.Tx) error) error {
	return w.write(ctx, func(tx *store.Tx) error {
		if err := w.lease.Renew(ctx, tx, leaseLength); err != nil {
			return err
		}
		return do(tx)
	})
}

// release works after an interruption too, so that nobody has to wait for the lease to run out.
func (w *writer) release(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	return lease.IfHeld(w.store.Write(ctx, func(tx *store.Tx) error { return w.lease.Release(ctx, tx) }), nil)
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
