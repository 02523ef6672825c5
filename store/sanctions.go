package store

import (
	"context"
	"errors"
	"time"
)

// Why a moderator's or an admin's action is refused.
var (
	ErrOutranked = errors.New("only somebody of a higher rank may do this to that account")
	ErrLastAdmin = errors.New("the hall's last admin must stay; appoint another first")
	ErrNotMember = errors.New("the account is not a member's")
)

// Sanction is a mute or a ban, or the end of one.
type Sanction struct {
	By      Account   // the zero Account for the command line, which may do anything
	Account int64     // whom it hits
	Until   time.Time // Forever for no end; the zero time lifts it
	Reason  string
}

// Mute keeps an account from writing to others. The rooms hear of it within seconds.
func (s *Store) Mute(ctx context.Context, mute Sanction) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.sanction(ctx, mute, "muted_until", "mute"); err != nil {
			return err
		}
		return tx.changePassedMutes(ctx, mute)
	})
}

// Ban logs an account out everywhere, keeps it out, and hides it from the ladders.
func (s *Store) Ban(ctx context.Context, ban Sanction) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.lockRatings(ctx); err != nil {
			return err
		}
		if err := tx.sanction(ctx, ban, "banned_until", "ban"); err != nil {
			return err
		}
		if !ban.Until.IsZero() {
			// Without the sessions' own notices, so that the room says "banned" and not "logged out".
			if err := tx.dropSessions(ctx, `account_id = ?`, ban.Account); err != nil {
				return err
			}
		}
		return tx.relist(ctx, ban.Account)
	})
}

func (t *tx) sanction(ctx context.Context, sanction Sanction, column, action string) error {
	target, err := t.lockAccount(ctx, sanction.Account)
	if err != nil {
		return err
	}
	if sanction.By.ID != 0 && !sanction.By.Outranks(target) {
		return ErrOutranked
	}
	if err := t.exec(ctx, `UPDATE accounts SET `+column+` = ? WHERE id = ?`, millis(sanction.Until), target.ID); err != nil {
		return err
	}
	deed := Deed{Actor: sanction.By.ID, Action: action, account: target.ID, Detail: sanction.Reason}
	switch {
	case sanction.Until.IsZero():
		deed.Action = "un" + action
	case sanction.Until.Before(Forever):
		deed.Subject = "→ " + sanction.Until.In(t.store.config.Zone).Format("2006-01-02 15:04")
	}
	bots, err := queryValues[int64](ctx, t, `SELECT account_id FROM bots WHERE owner_id = ?`, target.ID)
	if err != nil {
		return err
	}
	for _, id := range append(bots, target.ID) {
		t.notify(NoticeAccount, id, "")
	}
	return t.audit(ctx, deed)
}

func (t *tx) lockAccount(ctx context.Context, id int64) (Account, error) {
	return queryOne(ctx, t, accountFields, `SELECT `+accountColumns+` FROM accounts a WHERE a.id = ? AND a.deleted_at = 0`+t.sql.forUpdate, id)
}

// Sanctioned returns the accounts under a ban or a mute, the newest first, and their number.
func (s *Store) Sanctioned(ctx context.Context, span Span) (accounts []Account, total int, err error) {
	var where conditions
	where.add(`(a.banned_until > ? OR a.muted_until > ?) AND a.deleted_at = 0`, millis(s.now()), millis(s.now()))
	return queryPage(ctx, s.db, accountFields, accountColumns, `accounts a`, where, `a.id DESC`, span)
}

// SearchAccounts returns the accounts of any kind whose nickname begins with the text, and their number.
func (s *Store) SearchAccounts(ctx context.Context, text string, span Span) (accounts []Account, total int, err error) {
	var where conditions
	first, beyond := keysFrom(text)
	where.add(`a.nick_key >= ? AND a.nick_key < ?`, first, beyond)
	return queryPage(ctx, s.db, accountFields, accountColumns, `accounts a`, where, `a.nick_key`, span)
}

// GrantResetLink is NewResetLink on an admin's word, which the audit log records. By is 0 for the command line.
func (s *Store) GrantResetLink(ctx context.Context, by, account int64) (secret string, err error) {
	err = s.write(ctx, func(tx *tx) error {
		target, err := tx.lockAccount(ctx, account)
		if err != nil || target.Kind != Member {
			return refuseIf(true, ErrNotMember, err)
		}
		if secret, err = tx.newResetLink(ctx, account); err != nil {
			return err
		}
		return tx.audit(ctx, Deed{Actor: by, Action: "reset-link", account: account})
	})
	return secret, err
}

// ClearProfile removes what a member shows on their profile: photo, name, city, link and text.
func (s *Store) ClearProfile(ctx context.Context, by Account, account int64, reason string) error {
	return s.write(ctx, func(tx *tx) error {
		target, err := tx.lockAccount(ctx, account)
		if err != nil || !by.Outranks(target) {
			return refuseIf(true, ErrOutranked, err)
		}
		if err := tx.exec(ctx, `DELETE FROM photos WHERE account_id = ?`, account); err != nil {
			return err
		}
		err = tx.exec(ctx, `UPDATE profiles SET full_name = '', city = '', link = '', about = '', photo_at = 0 WHERE account_id = ?`, account)
		if err != nil {
			return err
		}
		return tx.audit(ctx, Deed{Actor: by.ID, Action: "clear-profile", account: account, Detail: reason})
	})
}
