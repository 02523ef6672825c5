package contests

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

const (
	wallClock = "2006-01-02T15:04"
	// maxIdleWeeks is how many events of a series may go unplayed in a row before it ends.
	maxIdleWeeks = 4
)

// Location is the zone in which the organiser named the start, or UTC if that is no longer known.
func (e Event) Location() *time.Location {
	zone, err := time.LoadLocation(e.Zone)
	if err != nil {
		return time.UTC
	}
	return zone
}

// series is a row of event_repeats.
type series struct {
	localStart        string
	rounds, idleWeeks int
}

func (s series) save(ctx context.Context, tx *store.Tx, event int64) error {
	return tx.InsertRows(ctx, "event_repeats (event_id, local_start, rounds, idle_weeks)", [][]any{{event, s.localStart, s.rounds, s.idleWeeks}},
		tx.SQL.Upsert("event_id", "local_start", "rounds", "idle_weeks"))
}

// saveRepeat has a series follow the plan of its event that has yet to open.
func saveRepeat(ctx context.Context, tx *store.Tx, old, e Event) error {
	switch {
	case old.Weekly && !e.Weekly:
		return tx.Exec(ctx, `DELETE FROM event_repeats WHERE event_id = ?`, e.ID)
	case !e.Weekly, old.Weekly && old.Starts.Equal(e.Starts) && old.Zone == e.Zone && old.Rounds == e.Rounds:
		return nil
	}
	return series{localStart: e.Starts.In(e.Location()).Format(wallClock), rounds: e.Rounds}.save(ctx, tx, e.ID)
}

// PlanRepeats schedules the next event of each weekly series whose latest has begun or been called off.
// Several processes may call it at once.
func PlanRepeats(ctx context.Context, s *store.Store) error {
	due, err := query.Values[int64](ctx, s.Reader, `SELECT e.id FROM event_repeats r JOIN events e ON e.id = r.event_id
		WHERE e.status NOT IN ('scheduled', 'open') ORDER BY e.id`)
	for _, id := range due {
		err = errors.Join(err, s.Write(ctx, func(tx *store.Tx) error { return repeat(ctx, tx, id) }))
	}
	return err
}

func repeat(ctx context.Context, tx *store.Tx, id int64) error {
	if err := lockEvent(ctx, tx, id); err != nil {
		return err
	}
	last, err := readEvent(ctx, tx, id)
	if err != nil || !last.Weekly {
		return err
	}
	s, err := query.One(ctx, tx, func(s *series) []any { return []any{&s.localStart, &s.rounds, &s.idleWeeks} },
		`SELECT local_start, rounds, idle_weeks FROM event_repeats WHERE event_id = ?`, id)
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM event_repeats WHERE event_id = ?`, id); err != nil {
		return err
	}
	if s.idleWeeks++; last.Status != Cancelled {
		s.idleWeeks = 0
	}
	role, err := query.Value[users.Role](ctx, tx, `SELECT role FROM accounts WHERE id = ? AND deleted_at = 0 AND banned_until <= ?`,
		last.Organiser, col.Millis(tx.Store.Now()))
	if errors.Is(err, store.ErrNotFound) || s.idleWeeks >= maxIdleWeeks {
		return nil
	} else if err != nil {
		return err
	}
	next, err := s.advance(last, tx.Store.Now())
	if err != nil {
		return err
	}
	next.Endorsed = next.Endorsed && role == users.Admin
	if next.Qualifier, err = latestQualifier(ctx, tx, next); err != nil {
		return err
	}
	invited, err := readInvited(ctx, tx, last)
	if err != nil {
		return err
	}
	if next.ID, err = insertEvent(ctx, tx, next); err != nil {
		return err
	}
	if err := saveInvited(ctx, tx, next, nil, invited); err != nil {
		return err
	}
	return s.save(ctx, tx, next.ID)
}

// advance gives the series' first event after now. It counts by the zone's clocks from the time
// that the organiser named, so an hour that summer time skips moves only that week's event.
func (s *series) advance(last Event, now time.Time) (Event, error) {
	named, err := time.Parse(wallClock, s.localStart)
	if err != nil {
		return Event{}, err
	}
	zone, days := last.Location(), 0
	next := Event{Plan: last.Plan, Organiser: last.Organiser, Arbiter: last.Arbiter, Zone: last.Zone}
	for !next.Starts.After(now) {
		days += 7
		next.Starts = time.Date(named.Year(), named.Month(), named.Day()+days, named.Hour(), named.Minute(), 0, 0, zone)
	}
	later := last.Timetable.Starts()
	for i, start := range later {
		if !start.IsZero() {
			later[i] = start.In(zone).AddDate(0, 0, days)
		}
	}
	next.Rounds, next.Timetable, s.localStart = s.rounds, NewTimetable(later), named.AddDate(0, 0, days).Format(wallClock)
	return next, nil
}
