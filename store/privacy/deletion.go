// Package privacy exports and erases what the hall holds of a member.
package privacy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

const (
	// holdNick outlasts every letter that could be answered to the nickname.
	holdNick = 366 * 24 * time.Hour
	// settleAfter outlasts a referee's memory of an account, from which it may still write a report.
	settleAfter = time.Hour
)

// DeleteAccount removes all that is personal of an account and ends its sessions. Its
// games, posts and the letters that others hold stay, under a name that says nothing.
// It refuses with ErrLastAdmin.
func DeleteAccount(ctx context.Context, s *store.Store, account int64) error {
	err := s.Write(ctx, func(tx *store.Tx) error {
		if err := ledger.Lock(ctx, tx); err != nil { // before any account's row, as everywhere
			return err
		}
		if last, err := moderation.IsLastAdmin(ctx, tx, account); err != nil || last {
			return query.RefuseIf(last, moderation.ErrLastAdmin, err)
		}
		return Erase(ctx, tx, account)
	})
	if err == nil {
		_ = emptyLog(ctx, s) // the account is gone whatever this says, and upkeep tries again
	}
	return err
}

// DeletedNick is the name under which a deleted account's games stay.
func DeletedNick(account int64) string { return fmt.Sprintf("Deleted-%d", account) }

// Erase deletes a member or a bot.
func Erase(ctx context.Context, tx *store.Tx, id int64) error {
	if err := ledger.Lock(ctx, tx); err != nil {
		return err
	}
	account, err := users.Lock(ctx, tx, id)
	if err != nil {
		return err
	}
	now, gone := tx.Store.Now(), departure{account: id, nickHash: col.NickHash(account.Nick)}
	heldUntil := max(col.Millis(account.MutedUntil), col.Millis(account.BannedUntil))
	if account.Kind == users.Member {
		heldUntil = max(heldUntil, col.Millis(now.Add(holdNick)))
	}
	if err := tx.Exec(ctx, `INSERT INTO departures (account_id, nick_hash, held_until) VALUES (?, ?, ?)`, id, gone.nickHash, heldUntil); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE accounts SET nick = ?, nick_key = ?, role = '', password_hash = '', email = '', language = '',
		country = '', prefs = '', child = 0, school_group = 0, teacher_id = 0, teaches = 0,
		seen_at = 0, seen_day = '', mute_reason = '', ban_reason = '', deleted_at = ? WHERE id = ?`,
		DeletedNick(id), col.NickKey(DeletedNick(id)), col.Millis(now), id); err != nil {
		return err
	}
	if err := users.EndSessionsIn(ctx, tx, id, 0); err != nil {
		return err
	}
	tx.Notify(store.NoticeAccount, id)
	if err := ledger.Relist(ctx, tx, id); err != nil {
		return err
	}
	if _, err := clearAway(ctx, tx, gone); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE counters SET counted = counted + 1 WHERE name = 'erasures'`)
}

// departure is a deleted account. Its nickname is known only by a hash, if at all.
type departure struct {
	account  int64
	nickHash string
	unsure   bool      // the nickname may have been another deleted account's
	at       time.Time // set when upkeep returns to it
}

// clearAway removes what a deleted account has left, and reports whether a referee has yet to do its part.
func clearAway(ctx context.Context, tx *store.Tx, gone departure) (waiting bool, err error) {
	for _, statement := range []string{
		`UPDATE accounts SET mute_reason = '' WHERE mute_source = ?`,
		`DELETE FROM logins WHERE account_id = ?`,
		`DELETE FROM reset_links WHERE account_id = ?`,
		`DELETE FROM terms_accepted WHERE account_id = ?`,
		`DELETE FROM pupils WHERE account_id = ?`,
		`DELETE FROM claim_links WHERE account_id = ?`,
		`UPDATE imported_members SET full_name = '', mail_due_at = 0, mailed_at = 0 WHERE account_id = ?`,
		`DELETE FROM jabber_links WHERE account_id = ?`,
		`DELETE FROM jabber_codes WHERE account_id = ?`,
		`DELETE FROM jabber_boards WHERE account_id = ?`,
		`DELETE FROM profiles WHERE account_id = ?`,
		`DELETE FROM analyses WHERE account_id = ?`,
		`DELETE FROM photos WHERE account_id = ?`,
		`DELETE FROM studies WHERE account_id = ?`,
		`DELETE FROM contacts WHERE account_id = ?`,
		`DELETE FROM contacts WHERE contact_id = ?`,
		`DELETE FROM blocks WHERE account_id = ?`,
		`DELETE FROM marks WHERE account_id = ?`,
		`DELETE FROM marks WHERE marked_id = ?`,
	} {
		if err := tx.Exec(ctx, statement, gone.account); err != nil {
			return false, err
		}
	}
	if err := users.LeaveGroups(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := liftBlocksOf(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := social.EmptyMailbox(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := bell.Forget(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := challenges.Forget(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := correspondence.Forget(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := puzzles.Forget(ctx, tx, gone.account); err != nil {
		return false, err
	}
	if err := strikeNick(ctx, tx, gone); err != nil {
		return false, err
	}
	return contests.Leave(ctx, tx, gone.account)
}

// liftBlocksOf also tells the referees, which show each player the nicknames that they block.
func liftBlocksOf(ctx context.Context, tx *store.Tx, blocked int64) error {
	blockers, err := query.Values[int64](ctx, tx, `SELECT account_id FROM blocks WHERE blocked_id = ?`, blocked)
	if err != nil {
		return err
	}
	for _, blocker := range blockers {
		tx.Notify(store.NoticeAccount, blocker)
	}
	return tx.Exec(ctx, `DELETE FROM blocks WHERE blocked_id = ?`, blocked)
}

// SettleDepartures clears away again after recent deletions, since a request or a referee may have
// been writing meanwhile, and after those of earlier releases. Then it frees the nicknames that are due.
func SettleDepartures(ctx context.Context, s *store.Store, now time.Time) error {
	unsettled, err := query.All(ctx, s.Reader, func(d *departure) []any { return []any{&d.account, &d.nickHash, col.AsTime(&d.at)} },
		`SELECT d.account_id, d.nick_hash, a.deleted_at FROM departures d JOIN accounts a ON a.id = d.account_id WHERE d.settled = 0`)
	for _, gone := range unsettled {
		err = errors.Join(err, s.Write(ctx, func(tx *store.Tx) error {
			waiting, err := clearAway(ctx, tx, gone)
			if err != nil || waiting || now.Sub(gone.at) < settleAfter {
				return err
			}
			return tx.Exec(ctx, `UPDATE departures SET settled = 1 WHERE account_id = ?`, gone.account)
		}))
	}
	return errors.Join(err, s.Purge(ctx, "departures", "account_id", `settled = 1 AND held_until <= ?`, col.Millis(now)))
}
