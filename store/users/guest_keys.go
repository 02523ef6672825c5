package users

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// GuestKeys returns, for the guests among some accounts, the secret by which each is known again after signing
// up or logging in. It begins with the account and a dot. It is made from the guest's one session, so every referee finds the same.
func GuestKeys(ctx context.Context, s *store.Store, accounts []int64) (map[int64]string, error) {
	keys := map[int64]string{}
	err := query.InChunks(accounts, func(list string, args []any) error {
		return query.Into(ctx, s.HallReader, keys, `SELECT s.account_id, s.secret_hash FROM sessions s JOIN accounts a ON a.id = s.account_id
			WHERE s.account_id IN `+list+` AND a.kind = ?`, append(args, Guest)...)
	})
	for account, hash := range keys {
		keys[account] = fmt.Sprintf("%d.%.32s", account, col.HashSecret("guest "+hash))
	}
	return keys, err
}
