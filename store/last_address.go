package store

import (
	"context"
	"errors"
)

// LastAddress returns where an account last logged in from, or "" if that is not kept.
func (s *Store) LastAddress(ctx context.Context, account int64) (string, error) {
	address, err := queryValue[string](ctx, s.db, `SELECT address FROM logins WHERE account_id = ? ORDER BY id DESC LIMIT 1`, account)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return address, err
}
