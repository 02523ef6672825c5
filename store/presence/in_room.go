package presence

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// InRoom tells whether an account is in a room that is open.
func InRoom(ctx context.Context, s *store.Store, account int64, room string) (bool, error) {
	return query.Exists(ctx, s.HallReader, `SELECT 1 FROM `+present(s)+` WHERE p.account_id = ? AND p.room = ?`, account, room)
}
