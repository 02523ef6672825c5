package bell

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// MaxBrowsers is how many of a member's browsers get pushes. A further one takes the place of the oldest.
	MaxBrowsers = 10
	// LongestEndpoint is the most bytes in a push service's address.
	LongestEndpoint = 2048
)

// Subscribe has a member's notices pushed to a browser, for as long as its session lasts.
// Of the route it reads Account, Address and the two keys. Repeating it costs only a read.
func Subscribe(ctx context.Context, s *store.Store, session int64, r Route) error {
	handle := col.HashSecret(r.Address)
	known, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM bell_routes WHERE handle = ? AND session_id = ? AND public_key = ? AND auth_secret = ?`,
		handle, session, r.PublicKey, r.AuthSecret)
	if known || err != nil {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		// A browser serves one member, and a session has one browser.
		if err := closeRoutes(ctx, tx, `handle = ? AND account_id <> ? OR account_id = ? AND session_id = ? AND handle <> ?`,
			handle, r.Account, r.Account, session, handle); err != nil {
			return err
		}
		err := tx.Exec(ctx, `INSERT INTO bell_routes (account_id, channel, handle, address, public_key, auth_secret, session_id)
			VALUES (?, ?, ?, ?, ?, ?, ?)`+tx.SQL.Upsert("handle", "account_id", "public_key", "auth_secret", "session_id"),
			r.Account, Push, handle, r.Address, r.PublicKey, r.AuthSecret, session)
		if err != nil {
			return err
		}
		surplus, err := query.Values[int64](ctx, tx, `SELECT id FROM bell_routes WHERE account_id = ? AND channel = ? ORDER BY id DESC`+
			store.Span{Offset: MaxBrowsers, Limit: 1}.SQL(), r.Account, Push)
		if err != nil || len(surplus) == 0 {
			return err
		}
		return closeRoutes(ctx, tx, `account_id = ? AND channel = ? AND id <= ?`, r.Account, Push, surplus[0])
	})
}

// Unsubscribe stops the pushes to the browser of a session.
func Unsubscribe(ctx context.Context, s *store.Store, account, session int64) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		return closeRoutes(ctx, tx, `account_id = ? AND channel = ? AND session_id = ?`, account, Push, session)
	})
}

// PushKeys are the pair by which push services know the hall. Browsers subscribe to the public one, so it never changes.
type PushKeys struct{ Public, Private string }

// KeepPushKeys returns the hall's pair. The first process to ask makes it.
func KeepPushKeys(ctx context.Context, s *store.Store, generate func() (private, public string, err error)) (PushKeys, error) {
	read := func() (PushKeys, error) {
		return query.One(ctx, s.Reader, func(k *PushKeys) []any { return []any{&k.Public, &k.Private} }, `SELECT public_key, private_key FROM bell_push_keys`)
	}
	if keys, err := read(); !errors.Is(err, store.ErrNotFound) {
		return keys, err
	}
	private, public, err := generate()
	if err == nil {
		err = s.Exec(ctx, `INSERT INTO bell_push_keys (id, public_key, private_key) VALUES (1, ?, ?)`+s.SQL.Upsert("id"), public, private)
	}
	if err != nil {
		return PushKeys{}, err
	}
	return read()
}
