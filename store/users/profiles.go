package users

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// The most characters in a profile's fields.
const (
	LongestName  = 80 // also of a city
	LongestLink  = 200
	LongestAbout = 2000
)

// Profile is what a member chose to tell. Every field may be empty.
type Profile struct {
	Name    string
	Born    string // as 2001-05-17
	Country string // ISO 3166 code
	City    string
	Link    string
	About   string
	// NameInExports is an adult's consent to their name in organisers' exports.
	NameInExports bool

	// Filled in by reads.
	MailFrom MailFrom
	Photo    time.Time // when it was set; zero for none
}

// ProfileOf returns an account's profile, or ErrNotFound if there is no such account.
func ProfileOf(ctx context.Context, s *store.Store, account int64) (Profile, error) {
	return readProfile(ctx, s.Reader, account)
}

func readProfile(ctx context.Context, q query.Querier, account int64) (Profile, error) {
	p, err := query.One(ctx, q, func(p *Profile) []any {
		return []any{&p.Name, &p.Born, &p.Country, &p.City, &p.Link, &p.About, &p.MailFrom, col.AsTime(&p.Photo), &p.NameInExports}
	}, `SELECT full_name, born, withheld_country, city, link, about, mail_from, photo_at, name_in_exports FROM profiles WHERE account_id = ?`, account)
	if errors.Is(err, store.ErrNotFound) {
		p, err = Profile{MailFrom: MailFromAll}, nil
	}
	if err == nil && p.Country == "" {
		p.Country, err = query.Value[string](ctx, q, `SELECT country FROM accounts WHERE id = ?`, account)
	}
	return p, err
}

// SetProfile replaces an account's profile, but for its photo and its choice of mail.
func SetProfile(ctx context.Context, s *store.Store, account int64, p Profile) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if _, err := Lock(ctx, tx, account); err != nil {
			return err
		}
		err := tx.Exec(ctx, `INSERT INTO profiles (account_id, full_name, born, city, link, about, name_in_exports) VALUES (?, ?, ?, ?, ?, ?, ?)`+
			tx.SQL.Upsert("account_id", "full_name", "born", "city", "link", "about", "name_in_exports"),
			account, col.Clip(p.Name, LongestName), col.Clip(p.Born, 10), col.Clip(p.City, LongestName), col.Clip(p.Link, LongestLink), col.Clip(p.About, LongestAbout),
			p.NameInExports && p.Born <= lastAdultBirth(s, s.Now()))
		if err != nil {
			return err
		}
		return showAsAgeAllows(ctx, tx, account, p.Born, col.Clip(p.Country, 2), s.Now())
	})
}

// PhotoOf returns an account's photo as a JPEG, or ErrNotFound.
func PhotoOf(ctx context.Context, s *store.Store, account int64) ([]byte, error) {
	return query.Value[[]byte](ctx, s.Reader, `SELECT jpeg FROM photos WHERE account_id = ?`, account)
}

// SetPhoto replaces an account's photo; nil removes it.
func SetPhoto(ctx context.Context, s *store.Store, account int64, jpeg []byte) error {
	return s.Write(ctx, func(tx *store.Tx) (err error) {
		var at time.Time
		if jpeg == nil {
			err = tx.Exec(ctx, `DELETE FROM photos WHERE account_id = ?`, account)
		} else {
			at = s.Now()
			err = tx.Exec(ctx, `INSERT INTO photos (account_id, jpeg) VALUES (?, ?)`+tx.SQL.Upsert("account_id", "jpeg"), account, jpeg)
		}
		if err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO profiles (account_id, photo_at) VALUES (?, ?)`+tx.SQL.Upsert("account_id", "photo_at"),
			account, col.Millis(at))
	})
}

// MailFrom says whose letters a member accepts.
type MailFrom string

// The choices of MailFrom.
const (
	MailFromAll      MailFrom = "all"
	MailFromContacts MailFrom = "contacts"
	MailFromNobody   MailFrom = "nobody"
)

// SetMailFrom keeps whose letters an account accepts.
func SetMailFrom(ctx context.Context, s *store.Store, account int64, from MailFrom) error {
	return s.Exec(ctx, `INSERT INTO profiles (account_id, mail_from) VALUES (?, ?)`+s.SQL.Upsert("account_id", "mail_from"), account, from)
}
