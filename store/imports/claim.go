package imports

import (
	"context"
	"crypto/rand"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// LinkDays is how long a claim link, /claim/{secret}, works.
const LinkDays = 180

const (
	linkColumns = "claim_links (secret_hash, account_id, expires_at)"
	// A password, however it was set, ends every link's use.
	unclaimed = ` imported_members m JOIN accounts a ON a.id = m.account_id AND a.password_hash = '' AND a.deleted_at = 0`
)

// Invitation is an account that waits for its owner.
type Invitation struct {
	Account           int64
	Nick, Name, Email string
	Language          string
	Secret            string // of a link that has just been made
}

const invitationColumns = `a.id, a.nick, m.full_name, a.email, a.language`

func invitationFields(i *Invitation) []any {
	return []any{&i.Account, &i.Nick, &i.Name, &i.Email, &i.Language}
}

// newLink sets the secret, and returns the row for linkColumns.
func newLink(tx *store.Tx, account int64, secret *string) []any {
	*secret = rand.Text()
	return []any{col.HashSecret(*secret), account, col.Millis(tx.Store.Now().Add(LinkDays * 24 * time.Hour))}
}

// ByLink returns the account that a link would claim, or ErrNotFound if it is used, expired or invented.
func ByLink(ctx context.Context, s *store.Store, secret string) (Invitation, error) {
	return query.One(ctx, s.Reader, invitationFields, `SELECT `+invitationColumns+` FROM`+unclaimed+`
		JOIN claim_links l ON l.account_id = a.id WHERE l.secret_hash = ? AND l.expires_at > ?`, col.HashSecret(secret), col.Millis(s.Now()))
}

// Claim gives an account its first password, and its profile the name that the member chose to show. It refuses as ByLink does.
func Claim(ctx context.Context, s *store.Store, secret, passwordHash, name, language string) (account users.Account, err error) {
	invited, err := ByLink(ctx, s, secret)
	if err != nil {
		return account, err
	}
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		id := invited.Account
		if err := tx.AffectOne(ctx, `UPDATE accounts SET password_hash = ?, language = ? WHERE id = ? AND password_hash = '' AND deleted_at = 0
			AND EXISTS (SELECT 1 FROM claim_links WHERE secret_hash = ?)`, passwordHash, col.Clip(language, 16), id, col.HashSecret(secret)); err != nil {
			return err
		}
		for _, statement := range []string{
			`DELETE FROM claim_links WHERE account_id = ?`,
			`DELETE FROM reset_links WHERE account_id = ?`,
			`UPDATE imported_members SET full_name = '', mail_due_at = 0 WHERE account_id = ?`,
		} {
			if err := tx.Exec(ctx, statement, id); err != nil {
				return err
			}
		}
		if err := tx.Exec(ctx, `INSERT INTO profiles (account_id, full_name) VALUES (?, ?)`+tx.SQL.Upsert("account_id", "full_name"),
			id, col.Clip(name, users.LongestName)); err != nil {
			return err
		}
		if err := users.MarkSeen(ctx, tx, []int64{id}); err != nil {
			return err
		}
		account, err = users.Lock(ctx, tx, id)
		return err
	})
	return account, err
}

// RenewLinks gives each unclaimed account a new link, and voids all earlier ones.
func RenewLinks(ctx context.Context, s *store.Store, by int64) (invited []Invitation, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		invited, err = query.All(ctx, tx, invitationFields, `SELECT `+invitationColumns+` FROM`+unclaimed+` ORDER BY a.id`)
		if err != nil || len(invited) == 0 {
			return err
		}
		links := make([][]any, len(invited))
		for i := range invited {
			links[i] = newLink(tx, invited[i].Account, &invited[i].Secret)
		}
		for _, statement := range []string{`DELETE FROM claim_links`, `UPDATE imported_members SET mailed_at = 0`} {
			if err := tx.Exec(ctx, statement); err != nil {
				return err
			}
		}
		if err := tx.InsertRows(ctx, linkColumns, links, ""); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "claim-links", Subject: strconv.Itoa(len(links))})
	})
	return invited, err
}

// Progress counts the imported accounts.
type Progress struct {
	Imported, Unclaimed      int
	Mailable, Queued, Mailed int // of the unclaimed
}

// Claimed counts those who have come.
func (p Progress) Claimed() int { return p.Imported - p.Unclaimed }

// CountProgress says how far the move has come.
func CountProgress(ctx context.Context, s *store.Store) (Progress, error) {
	return query.One(ctx, s.Reader, func(p *Progress) []any { return []any{&p.Imported, &p.Unclaimed, &p.Mailable, &p.Queued, &p.Mailed} },
		`SELECT (SELECT COUNT(*) FROM imported_members), COUNT(*), COALESCE(SUM(a.email <> '' AND m.mail_due_at + m.mailed_at = 0), 0),
		COALESCE(SUM(m.mail_due_at > 0), 0), COALESCE(SUM(m.mailed_at > 0), 0) FROM`+unclaimed)
}
