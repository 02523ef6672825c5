package store

import (
	"context"
	"errors"
	"time"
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

	// Filled in by reads.
	MailFrom MailFrom
	Photo    time.Time // when it was set; zero for none
}

// Profile returns an account's profile, or ErrNotFound if there is no such account.
func (s *Store) Profile(ctx context.Context, account int64) (Profile, error) {
	return readProfile(ctx, s.db, account)
}

func readProfile(ctx context.Context, q querier, account int64) (Profile, error) {
	p, err := queryOne(ctx, q, func(p *Profile) []any {
		return []any{&p.Name, &p.Born, &p.Country, &p.City, &p.Link, &p.About, &p.MailFrom, asTime(&p.Photo)}
	}, `SELECT full_name, born, withheld_country, city, link, about, mail_from, photo_at FROM profiles WHERE account_id = ?`, account)
	if errors.Is(err, ErrNotFound) {
		p, err = Profile{MailFrom: MailFromAll}, nil
	}
	if err == nil && p.Country == "" {
		p.Country, err = queryValue[string](ctx, q, `SELECT country FROM accounts WHERE id = ?`, account)
	}
	return p, err
}

// SetProfile replaces an account's profile, but for its photo and its choice of mail.
func (s *Store) SetProfile(ctx context.Context, account int64, p Profile) error {
	return s.write(ctx, func(tx *tx) error {
		if _, err := tx.lockAccount(ctx, account); err != nil {
			return err
		}
		err := tx.exec(ctx, `INSERT INTO profiles (account_id, full_name, born, city, link, about) VALUES (?, ?, ?, ?, ?, ?)`+
			tx.sql.upsert("account_id", "full_name", "born", "city", "link", "about"),
			account, clip(p.Name, LongestName), clip(p.Born, 10), clip(p.City, LongestName), clip(p.Link, LongestLink), clip(p.About, LongestAbout))
		if err != nil {
			return err
		}
		return tx.showAsAgeAllows(ctx, account, p.Born, clip(p.Country, 2), s.now())
	})
}

// Photo returns an account's photo as a JPEG, or ErrNotFound.
func (s *Store) Photo(ctx context.Context, account int64) ([]byte, error) {
	return queryValue[[]byte](ctx, s.db, `SELECT jpeg FROM photos WHERE account_id = ?`, account)
}

// SetPhoto replaces an account's photo; nil removes it.
func (s *Store) SetPhoto(ctx context.Context, account int64, jpeg []byte) error {
	return s.write(ctx, func(tx *tx) (err error) {
		var at time.Time
		if jpeg == nil {
			err = tx.exec(ctx, `DELETE FROM photos WHERE account_id = ?`, account)
		} else {
			at = s.now()
			err = tx.exec(ctx, `INSERT INTO photos (account_id, jpeg) VALUES (?, ?)`+tx.sql.upsert("account_id", "jpeg"), account, jpeg)
		}
		if err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO profiles (account_id, photo_at) VALUES (?, ?)`+tx.sql.upsert("account_id", "photo_at"),
			account, millis(at))
	})
}
