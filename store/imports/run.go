package imports

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Run imports every row, or none if any step is refused. By is the admin, or 0 for the command line.
// The ratings go on the given ladders, or without any on the overall one.
func Run(ctx context.Context, s *store.Store, by int64, members []Member, adopt bool, ladders ...string) (steps []Step, err error) {
	ladders = orOverall(ladders)
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if err := ledger.Lock(ctx, tx); err != nil { // which also keeps a second import and deletions out
			return err
		}
		steps, err = plan(ctx, tx, members, adopt, ladders, col.Millis(s.Now()))
		if err != nil || slices.ContainsFunc(steps, func(step Step) bool { return step.Outcome.Refused() }) {
			return err
		}
		return apply(ctx, tx, by, steps, ladders)
	})
	if dialect.IsDuplicate(err) {
		err = fmt.Errorf("somebody signed up during the import, so nothing was imported; run it again: %w", users.ErrNickTaken)
	}
	return steps, err
}

func apply(ctx context.Context, tx *store.Tx, by int64, steps []Step, ladders []string) error {
	if err := createAccounts(ctx, tx, steps); err != nil {
		return err
	}
	var changed []Step
	var records, links [][]any
	for i := range steps {
		step := &steps[i]
		now, account := step.stored.updated(step.Member), step.stored.account
		switch step.Outcome {
		case Created:
			links = append(links, newLink(tx, account, &step.Secret))
		case Adopted:
			now.Name = ""
			tx.Notify(store.NoticeAccount, account)
		case Corrected:
			step.stored.revision++
			if err := correct(ctx, tx, step.stored, now); err != nil {
				return err
			}
			if now.Email != step.stored.Email {
				links = append(links, newLink(tx, account, &step.Secret))
			}
		default:
			continue
		}
		changed = append(changed, *step)
		records = append(records, []any{account, now.Rating, step.stored.revision, col.Clip(now.Name, users.LongestName), col.Millis(tx.Store.Now())})
	}
	if len(changed) == 0 {
		return nil
	}
	if err := tx.InsertRows(ctx, "imported_members (account_id, rating, revision, full_name, imported_at)", records,
		tx.SQL.Upsert("account_id", "rating", "revision", "full_name")); err != nil {
		return err
	}
	if err := tx.InsertRows(ctx, linkColumns, links, ""); err != nil {
		return err
	}
	if err := rate(ctx, tx, changed, ladders); err != nil {
		return err
	}
	return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "import-members", Subject: strconv.Itoa(len(changed))})
}

// createAccounts takes few statements, since games that end wait for the import.
func createAccounts(ctx context.Context, tx *store.Tx, steps []Step) error {
	var rows [][]any
	var keys []string
	now := tx.Store.Now()
	for i := range steps {
		if step := &steps[i]; step.Outcome == Created {
			step.stored.key = col.NickKey(step.Nick)
			keys = append(keys, step.stored.key)
			rows = append(rows, []any{users.Member, step.Nick, step.stored.key, step.Email, step.Country, col.Millis(now), tx.Store.Day(now)})
		}
	}
	if err := tx.InsertRows(ctx, "accounts (kind, nick, nick_key, email, country, created_at, created_day)", rows, ""); err != nil {
		return err
	}
	ids := map[string]int64{}
	err := query.InChunks(keys, func(list string, args []any) error {
		return query.Into(ctx, tx, ids, `SELECT nick_key, id FROM accounts WHERE nick_key IN `+list, args...)
	})
	for i := range steps {
		steps[i].stored.account = cmp.Or(steps[i].stored.account, ids[steps[i].stored.key])
	}
	return err
}

// correct voids whatever may have gone to a wrong address.
func correct(ctx context.Context, tx *store.Tx, was stored, now Member) error {
	err := tx.Exec(ctx, `UPDATE accounts SET email = ?, country = ? WHERE id = ? AND password_hash = ''`, now.Email, now.Country, was.account)
	if err != nil || now.Email == was.Email {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM claim_links WHERE account_id = ?`,
		`DELETE FROM reset_links WHERE account_id = ?`,
		`UPDATE imported_members SET mail_due_at = 0, mailed_at = 0 WHERE account_id = ?`,
	} {
		if err := tx.Exec(ctx, statement, was.account); err != nil {
			return err
		}
	}
	return nil
}
