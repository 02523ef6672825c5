package users

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// adultAge is when a member's profile becomes public, and strangers may write to them.
const adultAge = 18

// lastAdultBirth is the latest date of birth of somebody who is an adult at a time.
func lastAdultBirth(s *store.Store, now time.Time) string {
	now = now.In(s.Config.Zone)
	return fmt.Sprintf("%04d-%s", now.Year()-adultAge, now.Format("01-02"))
}

// showAsAgeAllows brings an account's row into line with its date of birth. Ladders, lists and
// views all read that row, so what a child does not show is kept out of it.
func showAsAgeAllows(ctx context.Context, tx *store.Tx, account int64, born, country string, now time.Time) error {
	change, args, withheld := `child = 0, country = ?`, []any{country, account}, ""
	pupil, err := query.Exists(ctx, tx, `SELECT 1 FROM pupils WHERE account_id = ?`, account)
	if err != nil {
		return err
	}
	if pupil || born > lastAdultBirth(tx.Store, now) {
		change, args, withheld = `child = 1, country = '', seen_at = 0, seen_day = ''`, []any{account}, country
	}
	if err := tx.Exec(ctx, `UPDATE accounts SET `+change+` WHERE id = ?`, args...); err != nil {
		return err
	}
	tx.Notify(store.NoticeAccount, account)
	return tx.Exec(ctx, `UPDATE profiles SET withheld_country = ? WHERE account_id = ?`, withheld, account)
}

// ComeOfAge opens the profiles of those who have turned adult.
func ComeOfAge(ctx context.Context, s *store.Store, now time.Time) error {
	grown, err := query.Values[int64](ctx, s.Reader, `SELECT a.id FROM accounts a`+s.SQL.ThenJoin+`profiles p ON p.account_id = a.id
		WHERE a.child = 1 AND a.school_group + 0 = 0 AND p.born <= ?`, lastAdultBirth(s, now))
	for i := 0; err == nil && i < len(grown); i++ {
		err = s.Write(ctx, func(tx *store.Tx) error {
			if _, err := Lock(ctx, tx, grown[i]); err != nil {
				return err
			}
			profile, err := readProfile(ctx, tx, grown[i])
			if err != nil {
				return err
			}
			return showAsAgeAllows(ctx, tx, grown[i], profile.Born, profile.Country, now)
		})
	}
	return err
}
