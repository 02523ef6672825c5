package store

import (
	"context"
	"fmt"
	"time"
)

// adultAge is when a member's profile becomes public, and strangers may write to them.
const adultAge = 18

func init() { chores = append(chores, (*Store).comeOfAge) }

// lastAdultBirth is the latest date of birth of somebody who is an adult at a time.
func (s *Store) lastAdultBirth(now time.Time) string {
	now = now.In(s.config.Zone)
	return fmt.Sprintf("%04d-%s", now.Year()-adultAge, now.Format("01-02"))
}

// showAsAgeAllows brings an account's row into line with its date of birth. Ladders, lists and
// views all read that row, so what a child does not show is kept out of it.
func (t *tx) showAsAgeAllows(ctx context.Context, account int64, born, country string, now time.Time) error {
	change, args, withheld := `child = 0, country = ?`, []any{country, account}, ""
	if born > t.store.lastAdultBirth(now) {
		change, args, withheld = `child = 1, country = '', seen_at = 0, seen_day = ''`, []any{account}, country
	}
	if err := t.exec(ctx, `UPDATE accounts SET `+change+` WHERE id = ?`, args...); err != nil {
		return err
	}
	t.notify(NoticeAccount, account, "")
	return t.exec(ctx, `UPDATE profiles SET withheld_country = ? WHERE account_id = ?`, withheld, account)
}

func (s *Store) comeOfAge(ctx context.Context, now time.Time) error {
	grown, err := queryValues[int64](ctx, s.db, `SELECT a.id FROM accounts a`+s.sql.thenJoin+`profiles p ON p.account_id = a.id
		WHERE a.child = 1 AND p.born <= ?`, s.lastAdultBirth(now))
	for i := 0; err == nil && i < len(grown); i++ {
		err = s.write(ctx, func(tx *tx) error {
			if _, err := tx.lockAccount(ctx, grown[i]); err != nil {
				return err
			}
			profile, err := readProfile(ctx, tx, grown[i])
			if err != nil {
				return err
			}
			return tx.showAsAgeAllows(ctx, grown[i], profile.Born, profile.Country, now)
		})
	}
	return err
}
