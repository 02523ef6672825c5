package contests

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// calendarMemory is how long an event stays in calendars once it is over.
	calendarMemory = 90 * 24 * time.Hour
	// maxInCalendar bounds a calendar. The latest events to start are those left out.
	maxInCalendar = 1000

	recent = `(e.ended_at = 0 OR e.ended_at > ? OR e.starts_at > ?)`
)

func inCalendar(ctx context.Context, s *store.Store, which string, args ...any) ([]Event, error) {
	since := col.Millis(s.Now().Add(-calendarMemory))
	return query.All(ctx, s.Reader, eventFields,
		eventQuery+`WHERE `+recent+` AND `+which+` ORDER BY e.ended_at <> 0, e.starts_at, e.id`+store.Span{Limit: maxInCalendar}.SQL(),
		append([]any{since, since}, args...)...)
}

// HallCalendar returns the listed events that are to come, under way or lately over.
func HallCalendar(ctx context.Context, s *store.Store) ([]Event, error) {
	return inCalendar(ctx, s, `e.unlisted = 0`)
}

// MemberCalendar is HallCalendar for the events that an account plays in, organises or arbitrates.
func MemberCalendar(ctx context.Context, s *store.Store, account int64) ([]Event, error) {
	return inCalendar(ctx, s, `(? IN (e.organiser_id, e.arbiter_id)
		OR e.id IN (SELECT event_id FROM event_entries WHERE account_id = ? AND state IN ('applied', 'entered'))
		OR e.id IN (SELECT event_id FROM league_players WHERE account_id = ?))`, account, account, account)
}

// NewCalendarKey gives an account the secret of its calendar's address, in place of any other. Only its hash is kept.
func NewCalendarKey(ctx context.Context, s *store.Store, account int64) (string, error) {
	key := rand.Text()
	return key, s.Exec(ctx, `INSERT INTO calendar_keys (account_id, key_hash, created_at) VALUES (?, ?, ?)`+
		s.SQL.Upsert("account_id", "key_hash", "created_at"), account, col.HashSecret(key), col.Millis(s.Now()))
}

// EndCalendarKey makes an account's address lead nowhere.
func EndCalendarKey(ctx context.Context, s *store.Store, account int64) error {
	return s.Exec(ctx, `DELETE FROM calendar_keys WHERE account_id = ?`, account)
}

// CalendarKeyMade is zero for an account that has no key.
func CalendarKeyMade(ctx context.Context, s *store.Store, account int64) (time.Time, error) {
	made, err := query.Value[int64](ctx, s.Reader, `SELECT created_at FROM calendar_keys WHERE account_id = ?`, account)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return col.FromMillis(made), err
}

// CalendarOwner is whose a key is.
type CalendarOwner struct {
	Account        int64
	Nick, Language string
}

// OwnerOfCalendar returns ErrNotFound for a key that is nobody's.
func OwnerOfCalendar(ctx context.Context, s *store.Store, key string) (CalendarOwner, error) {
	return query.One(ctx, s.Reader, func(o *CalendarOwner) []any { return []any{&o.Account, &o.Nick, &o.Language} },
		`SELECT a.id, a.nick, a.language FROM calendar_keys k JOIN accounts a ON a.id = k.account_id WHERE k.key_hash = ? AND a.deleted_at = 0`, col.HashSecret(key))
}
