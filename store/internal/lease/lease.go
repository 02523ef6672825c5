// Package lease gives a job to one process at a time, by the database's clock. If that process dies, the lease runs out.
//
// A room's lease is no such one: its row also counts the referee's commits, and is checked by the statement that stores a move.
package lease

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrHeld says that another holds a lease, or has held it meanwhile.
var ErrHeld = errors.New("another process has the job")

// Job names a kind of work. It is stored, and is a constant without quotes.
type Job string

// Expiry is SQL for when the lease on an item, which is SQL too, runs out; 0 if there is none.
func (j Job) Expiry(item string) string {
	return fmt.Sprintf(`COALESCE((SELECT expires_at FROM job_leases WHERE job = '%s' AND item = %s), 0)`, j, item)
}

// Lease is one holder's handle. It never changes, so a transaction that uses it may fail or run again.
type Lease struct {
	job   Job
	item  int64
	token int64
	place string
}

// On gives a new holder's handle on one of a job's items, or on 0 if the job is all one.
func (j Job) On(item int64) Lease { return Lease{job: j, item: item, token: 1 + rand.Int64N(1<<62)} }

// At names a place where only one process can run, such as a listening address.
// It takes over from an earlier holder in that place at once, since that one must be dead.
func (l Lease) At(place string) Lease {
	l.place = col.Clip(place, 255)
	return l
}

func (l Lease) available(s *store.Store) (condition string, args []any) {
	return `(expires_at <= ` + s.SQL.Now + ` OR token = ? OR place <> '' AND place = ?)`, []any{l.token, l.place}
}

// Check returns ErrHeld if Take would now, and costs no write.
func (l Lease) Check(ctx context.Context, s *store.Store) error {
	available, args := l.available(s)
	held, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM job_leases WHERE NOT `+available+` AND job = ? AND item = ?`, append(args, l.job, l.item)...)
	return query.RefuseIf(held, ErrHeld, err)
}

// Take takes or prolongs the lease, or returns ErrHeld. Either way, it locks its row until the transaction ends.
func (l Lease) Take(ctx context.Context, tx *store.Tx, length time.Duration) error {
	if err := tx.Exec(ctx, `INSERT INTO job_leases (job, item) VALUES (?, ?)`+tx.SQL.Upsert("job, item"), l.job, l.item); err != nil {
		return err
	}
	available, args := l.available(tx.Store)
	return l.hold(ctx, tx, length, available, args...)
}

// Renew makes the lease end so long from now, and keeps others from taking it until the transaction ends.
// It returns ErrHeld if the lease was released, or if anybody else has held it since Take.
func (l Lease) Renew(ctx context.Context, tx *store.Tx, length time.Duration) error {
	return l.hold(ctx, tx, length, `token = ?`, l.token)
}

func (l Lease) hold(ctx context.Context, tx *store.Tx, length time.Duration, condition string, args ...any) error {
	matched, err := tx.Affect(ctx, `UPDATE job_leases SET token = ?, place = ?, expires_at = `+tx.SQL.Now+` + ? WHERE job = ? AND item = ? AND `+condition,
		append([]any{l.token, l.place, length.Milliseconds(), l.job, l.item}, args...)...)
	return query.RefuseIf(matched == 0, ErrHeld, err)
}

// Release lets another take the lease at once. It returns ErrHeld as Renew does.
func (l Lease) Release(ctx context.Context, tx *store.Tx) error {
	matched, err := tx.Affect(ctx, `DELETE FROM job_leases WHERE job = ? AND item = ? AND token = ?`, l.job, l.item, l.token)
	return query.RefuseIf(matched == 0, ErrHeld, err)
}

// IfHeld replaces ErrHeld, and passes any other error on.
func IfHeld(err, instead error) error {
	if errors.Is(err, ErrHeld) {
		return instead
	}
	return err
}
