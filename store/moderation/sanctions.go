// Package moderation keeps the staff, sanctions and reports, and finds what looks suspicious.
package moderation

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Why a moderator's or an admin's action is refused.
var (
	ErrOutranked = errors.New("only somebody of a higher rank may do this to that account")
	ErrLastAdmin = errors.New("the hall's last admin must stay; appoint another first")
	ErrNotMember = errors.New("the account is not a member's")
)

// Sanction is a mute or a ban, or the end of one.
type Sanction struct {
	By      users.Account // the zero Account for the command line, which may do anything
	Account int64         // whom it hits
	Until   time.Time     // Forever for no end; the zero time lifts it
	Reason  string        // shown to the account
}

// longestReason is how much of a reason its account is shown. The audit log has the rest.
const longestReason = 500

// shownReason is empty for the lifting of a sanction.
func (s Sanction) shownReason() string {
	if s.Until.IsZero() {
		return ""
	}
	return col.Clip(s.Reason, longestReason)
}

// Mute keeps an account from writing to others. The rooms hear of it within seconds.
func Mute(ctx context.Context, s *store.Store, mute Sanction) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tell(ctx, tx, mute, "mute"); err != nil {
			return err
		}
		if err := impose(ctx, tx, mute, "muted_until", "mute"); err != nil {
			return err
		}
		return changePassedMutes(ctx, tx, mute)
	})
}

// Ban logs an account out everywhere, keeps it out, and hides it from the ladders.
func Ban(ctx context.Context, s *store.Store, ban Sanction) error {
	return s.Write(ctx, func(tx *store.Tx) error { return banIn(ctx, tx, ban) })
}

func banIn(ctx context.Context, tx *store.Tx, ban Sanction) error {
	if err := ledger.Lock(ctx, tx); err != nil {
		return err
	}
	if err := tell(ctx, tx, ban, "ban"); err != nil {
		return err
	}
	if err := impose(ctx, tx, ban, "banned_until", "ban"); err != nil {
		return err
	}
	if ban.Until.Before(users.Forever) {
		if err := tx.Exec(ctx, `DELETE FROM disqualifications WHERE account_id = ?`, ban.Account); err != nil {
			return err
		}
	}
	if !ban.Until.IsZero() {
		// Without the sessions' own notices, so that the room says "banned" and not "logged out".
		if err := users.DropSessions(ctx, tx, `account_id = ?`, ban.Account); err != nil {
			return err
		}
	}
	return ledger.Relist(ctx, tx, ban.Account)
}

func impose(ctx context.Context, tx *store.Tx, sanction Sanction, column, action string) error {
	target, err := users.Lock(ctx, tx, sanction.Account)
	if err != nil {
		return err
	}
	if sanction.By.ID != 0 && !sanction.By.Outranks(target) {
		return ErrOutranked
	}
	if err := tx.Exec(ctx, `UPDATE accounts SET `+column+` = ?, `+action+`_reason = ? WHERE id = ?`,
		col.Millis(sanction.Until), sanction.shownReason(), target.ID); err != nil {
		return err
	}
	deed := audit.Deed{Actor: sanction.By.ID, Action: action, Account: target.ID, Detail: sanction.Reason}
	switch {
	case sanction.Until.IsZero():
		deed.Action = "un" + action
	case sanction.Until.Before(users.Forever):
		deed.Subject = "→ " + sanction.Until.In(tx.Store.Config.Zone).Format("2006-01-02 15:04")
	}
	bots, err := query.Values[int64](ctx, tx, `SELECT account_id FROM bots WHERE owner_id = ?`, target.ID)
	if err != nil {
		return err
	}
	for _, id := range append(bots, target.ID) {
		tx.Notify(store.NoticeAccount, id)
	}
	return audit.Record(ctx, tx, deed)
}

// Sanctioned returns the accounts under a ban or a mute, the newest first, and their number.
func Sanctioned(ctx context.Context, s *store.Store, span store.Span) (accounts []users.Account, total int, err error) {
	var where query.Conditions
	where.Add(`(a.banned_until > ? OR a.muted_until > ?) AND a.deleted_at = 0`, col.Millis(s.Now()), col.Millis(s.Now()))
	return query.Page(ctx, s.Reader, users.Fields, users.Columns, `accounts a`, where, `a.id DESC`+span.SQL())
}

// GrantResetLink is NewResetLink on an admin's word, which the audit log records. By is 0 for the command line.
func GrantResetLink(ctx context.Context, s *store.Store, by, account int64) (secret string, err error) {
	err = s.Write(ctx, func(tx *store.Tx) error {
		target, err := users.Lock(ctx, tx, account)
		if err != nil || target.Kind != users.Member {
			return query.RefuseIf(true, ErrNotMember, err)
		}
		if secret, err = users.NewResetLinkIn(ctx, tx, account); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "reset-link", Account: account})
	})
	return secret, err
}

// ClearProfile removes what a member shows on their profile: photo, name, city, link and text.
func ClearProfile(ctx context.Context, s *store.Store, by users.Account, account int64, reason string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		target, err := users.Lock(ctx, tx, account)
		if err != nil || !by.Outranks(target) {
			return query.RefuseIf(true, ErrOutranked, err)
		}
		if err := tx.Exec(ctx, `DELETE FROM photos WHERE account_id = ?`, account); err != nil {
			return err
		}
		err = tx.Exec(ctx, `UPDATE profiles SET full_name = '', city = '', link = '', about = '', photo_at = 0 WHERE account_id = ?`, account)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by.ID, Action: "clear-profile", Account: account, Detail: reason})
	})
}
