package moderation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Appoint gives a member a role, or with an empty one takes it away. By is 0 for the command line.
func Appoint(ctx context.Context, s *store.Store, by, account int64, role users.Role) error {
	if !slices.Contains([]users.Role{"", users.Arbiter, users.Moderator, users.Admin}, role) {
		return fmt.Errorf("there is no role %q", role)
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		last, err := IsLastAdmin(ctx, tx, account)
		if err != nil {
			return err
		}
		target, err := users.Lock(ctx, tx, account)
		switch {
		case err != nil || target.Role == role:
			return err
		case target.Kind != users.Member || target.Pupil():
			return ErrNotMember
		case by != 0 && last:
			return ErrLastAdmin
		}
		if err := tx.Exec(ctx, `UPDATE accounts SET role = ? WHERE id = ?`, role, account); err != nil {
			return err
		}
		tx.Notify(store.NoticeAccount, account)
		action := "appoint"
		if role == "" {
			action = "dismiss"
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: action, Account: account, Subject: string(cmp.Or(role, target.Role))})
	})
}

// IsLastAdmin locks the admins, so that two cannot leave at once.
func IsLastAdmin(ctx context.Context, tx *store.Tx, account int64) (bool, error) {
	admins, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE role = 'admin'`+tx.SQL.ForUpdate)
	return slices.Equal(admins, []int64{account}), err
}

// Staff returns the accounts that have a role.
func Staff(ctx context.Context, s *store.Store) ([]users.Account, error) {
	return query.All(ctx, s.Reader, users.Fields, `SELECT `+users.Columns+` FROM accounts a WHERE a.role > '' ORDER BY a.role, a.nick_key`)
}
