package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// NoticeDeleted says that the account in Subject is deleted, and must leave the live tournaments.
const NoticeDeleted = "deleted"

const (
	// holdNick outlasts every letter that could be answered to the nickname.
	holdNick = 366 * 24 * time.Hour
	// settleAfter outlasts a referee's memory of an account, from which it may still write a report.
	settleAfter = time.Hour
)

func init() { chores = append(chores, (*Store).settleDepartures) }

// DeleteAccount removes all that is personal of an account and ends its sessions. Its
// games, posts and the letters that others hold stay, under a name that says nothing.
// It refuses with ErrLastAdmin.
func (s *Store) DeleteAccount(ctx context.Context, account int64) error {
	err := s.write(ctx, func(tx *tx) error {
		if err := tx.lockRatings(ctx); err != nil { // before any account's row, as everywhere
			return err
		}
		if last, err := tx.isLastAdmin(ctx, account); err != nil || last {
			return refuseIf(last, ErrLastAdmin, err)
		}
		return tx.erase(ctx, account)
	})
	if err == nil {
		_ = s.emptyLog(ctx) // the account is gone whatever this says, and upkeep tries again
	}
	return err
}

// DeletedNick is the name under which a deleted account's games stay.
func DeletedNick(account int64) string { return fmt.Sprintf("Deleted-%d", account) }

// erase deletes a member or a bot.
func (t *tx) erase(ctx context.Context, id int64) error {
	if err := t.lockRatings(ctx); err != nil {
		return err
	}
	account, err := t.lockAccount(ctx, id)
	if err != nil {
		return err
	}
	now, gone := t.store.now(), departure{account: id, nickHash: nickHash(account.Nick)}
	heldUntil := max(millis(account.MutedUntil), millis(account.BannedUntil))
	if account.Kind == Member {
		heldUntil = max(heldUntil, millis(now.Add(holdNick)))
	}
	if err := t.exec(ctx, `INSERT INTO departures (account_id, nick_hash, held_until) VALUES (?, ?, ?)`, id, gone.nickHash, heldUntil); err != nil {
		return err
	}
	if err := t.exec(ctx, `UPDATE accounts SET nick = ?, nick_key = ?, role = '', password_hash = '', email = '', language = '',
		country = '', prefs = '', child = 0, seen_at = 0, seen_day = '', deleted_at = ? WHERE id = ?`,
		DeletedNick(id), nickKey(DeletedNick(id)), millis(now), id); err != nil {
		return err
	}
	if err := t.endSessions(ctx, id, 0); err != nil {
		return err
	}
	t.notify(NoticeAccount, id, "")
	if err := t.relist(ctx, id); err != nil {
		return err
	}
	if _, err := t.clearAway(ctx, gone); err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE counters SET counted = counted + 1 WHERE name = 'erasures'`)
}

// departure is a deleted account. Its nickname is known only by a hash, if at all.
type departure struct {
	account  int64
	nickHash string
	unsure   bool      // the nickname may have been another deleted account's
	at       time.Time // set when upkeep returns to it
}

func nickHash(nick string) string { return hashSecret(nickKey(nick)) }

// isHeld reports whether a nickname, or one that looks like it, was a deleted account's too recently.
func isHeld(ctx context.Context, q querier, nick string, now time.Time) (bool, error) {
	return exists(ctx, q, `SELECT 1 FROM departures WHERE nick_hash = ? AND held_until > ?`, nickHash(nick), millis(now))
}

// clearAway removes what a deleted account has left, and reports whether a referee has yet to do its part.
func (t *tx) clearAway(ctx context.Context, gone departure) (waiting bool, err error) {
	for _, statement := range []string{
		`DELETE FROM logins WHERE account_id = ?`,
		`DELETE FROM reset_links WHERE account_id = ?`,
		`DELETE FROM profiles WHERE account_id = ?`,
		`DELETE FROM photos WHERE account_id = ?`,
		`DELETE FROM contacts WHERE account_id = ?`,
		`DELETE FROM contacts WHERE contact_id = ?`,
		`DELETE FROM blocks WHERE account_id = ?`,
		`DELETE FROM marks WHERE account_id = ?`,
		`DELETE FROM marks WHERE marked_id = ?`,
	} {
		if err := t.exec(ctx, statement, gone.account); err != nil {
			return false, err
		}
	}
	if err := t.liftBlocksOf(ctx, gone.account); err != nil {
		return false, err
	}
	if err := t.emptyMailbox(ctx, gone.account); err != nil {
		return false, err
	}
	if err := t.strikeNick(ctx, gone); err != nil {
		return false, err
	}
	return t.leaveEvents(ctx, gone.account)
}

// liftBlocksOf also tells the referees, which show each player the nicknames that they block.
func (t *tx) liftBlocksOf(ctx context.Context, blocked int64) error {
	blockers, err := queryValues[int64](ctx, t, `SELECT account_id FROM blocks WHERE blocked_id = ?`, blocked)
	if err != nil {
		return err
	}
	for _, blocker := range blockers {
		t.notify(NoticeAccount, blocker, "")
	}
	return t.exec(ctx, `DELETE FROM blocks WHERE blocked_id = ?`, blocked)
}

// settleDepartures clears away again after recent deletions, since a request or a referee may have
// been writing meanwhile, and after those of earlier releases. Then it frees the nicknames that are due.
func (s *Store) settleDepartures(ctx context.Context, now time.Time) error {
	unsettled, err := queryAll(ctx, s.db, func(d *departure) []any { return []any{&d.account, &d.nickHash, asTime(&d.at)} },
		`SELECT d.account_id, d.nick_hash, a.deleted_at FROM departures d JOIN accounts a ON a.id = d.account_id WHERE d.settled = 0`)
	for _, gone := range unsettled {
		err = errors.Join(err, s.write(ctx, func(tx *tx) error {
			waiting, err := tx.clearAway(ctx, gone)
			if err != nil || waiting || now.Sub(gone.at) < settleAfter {
				return err
			}
			return tx.exec(ctx, `UPDATE departures SET settled = 1 WHERE account_id = ?`, gone.account)
		}))
	}
	return errors.Join(err, s.purge(ctx, "departures", "account_id", `settled = 1 AND held_until <= ?`, millis(now)))
}
