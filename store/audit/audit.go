// Package audit keeps the log of what moderators, arbiters and admins have done.
package audit

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Deed is a line of the audit log: one use of a moderator's, an arbiter's or an admin's power.
type Deed struct {
	Actor   int64  // 0 for the command line
	Action  string // such as ban or delete-post
	Account int64  // whom it concerns, or 0
	Subject string // what it concerns, such as a game's code
	Detail  string

	// Filled in by reads.
	At              time.Time
	ActorNick, Nick string
}

// Record adds a deed to the log, if the transaction commits.
func Record(ctx context.Context, tx *store.Tx, d Deed) error {
	return tx.Exec(ctx, `INSERT INTO audit_log (actor_id, action, account_id, subject, detail, created_at) VALUES (?, ?, ?, ?, ?, ?)`,
		d.Actor, col.Clip(d.Action, 32), d.Account, col.Clip(d.Subject, 190), col.Clip(d.Detail, 2000), col.Millis(tx.Store.Now()))
}

// Log returns deeds, newest first, and their number: all, or with an account those that concern it or its games.
func Log(ctx context.Context, s *store.Store, account int64, span store.Span) (deeds []Deed, total int, err error) {
	var where query.Conditions
	if account != 0 {
		where.Add(`d.account_id IN (?, 0)
			AND (d.account_id <> 0 OR EXISTS (SELECT 1 FROM games g WHERE g.code = d.subject AND ? IN (g.opener_id, g.other_id)))`, account, account)
	}
	return query.Page(ctx, s.Reader, func(d *Deed) []any {
		return []any{&d.Actor, &d.Action, &d.Account, &d.Subject, &d.Detail, col.AsTime(&d.At), &d.ActorNick, &d.Nick}
	}, `d.actor_id, d.action, d.account_id, d.subject, d.detail, d.created_at, `+col.NickOf("d.actor_id")+`, `+col.NickOf("d.account_id"),
		`audit_log d`, where, `d.id DESC`+span.SQL())
}
