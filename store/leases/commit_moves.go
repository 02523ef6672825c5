package leases

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/internal/dialect"
)

// maxPlainActions keeps one statement well under MySQL's packet limit.
const maxPlainActions = 1000

// onlyActions reports whether a batch is of the usual kind, with nothing but lines for the log.
func (b *Batch) onlyActions() bool {
	others := len(b.Started) + len(b.Finished) + len(b.Tables) + len(b.Prefs) + len(b.Presence) + len(b.Extra)
	return others == 0 && len(b.Actions) > 0 && len(b.Actions) <= maxPlainActions
}

// commitActions stores such a batch on MySQL in one round trip, where a transaction takes four.
// The first row takes its room from the lease, under a lock that a successor must wait for, so a
// deposed referee's statement fails on a NULL. The log's key refuses a second try of the same rows.
func (l *Lease) commitActions(ctx context.Context, actions []LoggedAction) error {
	const first = "((SELECT room FROM leases WHERE room = ? AND epoch = ? LOCK IN SHARE MODE), ?, ?, ?)"
	rows := l.logRows(actions)
	rows[0] = slices.Insert(rows[0], 1, any(l.epoch))
	query := "INSERT INTO " + logTable + " VALUES " + first + strings.Repeat(", (?, ?, ?, ?)", len(actions)-1)
	_, err := l.store.Writer.ExecContext(ctx, query, slices.Concat(rows...)...)
	switch dialect.MySQLNumber(err) {
	case dialect.NullRefused:
		return ErrFenced
	case dialect.Duplicate:
		return errAlreadyCommitted
	}
	return err
}
