package bell

import (
	"context"
	"encoding/json"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// E-mail waits, so that what is read on the site meanwhile is not sent, and the rest goes in one message.
const (
	MailDelay = 10 * time.Minute // after the notice
	MailRest  = time.Hour        // after the last message
)

const (
	longestKey = 100
	longestArg = 500
)

// Post stores notices and queues them for their members' routes. It skips accounts that are not members',
// and returns only the database's own errors.
func Post(ctx context.Context, tx *store.Tx, notices ...Notice) error {
	for _, n := range notices {
		if err := post(ctx, tx, n); err != nil {
			return err
		}
	}
	return nil
}

func post(ctx context.Context, tx *store.Tx, n Notice) error {
	type route struct {
		id      int64 // 0 in the one row of a member who has none
		channel Channel
		sent    time.Time
	}
	routes, err := query.All(ctx, tx, func(r *route) []any { return []any{&r.id, &r.channel, col.AsTime(&r.sent)} },
		`SELECT COALESCE(r.id, 0), COALESCE(r.channel, ''), r.sent_at FROM accounts a LEFT JOIN bell_routes r ON r.account_id = a.id
		AND NOT EXISTS (SELECT 1 FROM bell_mutes m WHERE m.account_id = r.account_id AND m.channel = r.channel AND m.kind_group = ?)
		WHERE a.id = ? AND a.kind = 'member' AND a.deleted_at = 0`, n.Group(), n.Account)
	if err != nil || len(routes) == 0 {
		return err
	}
	now := tx.Store.Now()
	id, err := replace(ctx, tx, n, now)
	if err != nil {
		return err
	}
	var queued [][]any
	for _, r := range routes {
		due := col.Millis(now)
		if r.channel == Mail && !n.Urgent {
			due = max(col.Millis(now.Add(MailDelay)), r.sent.Add(MailRest).UnixMilli())
		}
		if r.id != 0 {
			queued = append(queued, []any{r.id, id, r.channel, due})
		}
	}
	return tx.InsertRows(ctx, "bell_queue (route_id, notice_id, channel, due_at)", queued, "")
}

// replace gives the notice a new id, which leaves what was queued of an older one pointing at nothing.
func replace(ctx context.Context, tx *store.Tx, n Notice, now time.Time) (int64, error) {
	if last := now.Add(Life); n.Expires.IsZero() || n.Expires.After(last) {
		n.Expires = last
	}
	clipped := Args{}
	for name, value := range n.Args {
		clipped[name] = col.Clip(value, longestArg)
	}
	args, err := json.Marshal(clipped)
	if err != nil {
		return 0, err
	}
	return tx.Insert(ctx, `REPLACE INTO bell_notices (account_id, topic, kind, from_id, link, args, created_at, expires_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, n.Account, col.Clip(n.Key, longestKey), col.Clip(n.Kind, 64), n.From,
		col.Clip(n.Link, 500), string(args), col.Millis(now), col.Millis(n.Expires))
}

// Withdraw removes the notices with a key: those of some accounts, or everybody's if none is named.
func Withdraw(ctx context.Context, tx *store.Tx, key string, accounts ...int64) error {
	var where query.Conditions
	where.Add(`topic = ?`, col.Clip(key, longestKey))
	if len(accounts) > 0 {
		list, args := query.In(accounts)
		where.Add(`account_id IN `+list, args...)
	}
	return tx.Exec(ctx, `DELETE FROM bell_notices`+where.SQL(), where.Args...)
}

// ReadIn marks a member's notice with a key as read, so that it is not sent.
func ReadIn(ctx context.Context, tx *store.Tx, account int64, key string) error {
	return tx.Exec(ctx, `UPDATE bell_notices SET read_at = ? WHERE topic = ? AND account_id = ? AND read_at = 0`,
		col.Millis(tx.Store.Now()), col.Clip(key, longestKey), account)
}
