package contests

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// entryOpens is how long before its start a tournament opens in its room.
const entryOpens = 10 * time.Minute

// Slot is a line of the weekly schedule of official tournaments.
type Slot struct {
	ID int64
	Plan
	Weekday time.Weekday
	Minute  int // of the day, in the hall's zone
}

const slotColumns = `name, week_day, start_minute, format, room, variant, opening, options, minutes, increment_s,
	rounds, capacity, min_rating, break_s, tie_breaks`

func slotFields(s *Slot) []any {
	return []any{
		&s.ID, &s.Name, &s.Weekday, &s.Minute, &s.Format, &s.Room, &s.Game, &s.Opening, &s.Options, &s.Minutes, &s.Increment,
		&s.Rounds, &s.Capacity, &s.MinRating, &s.Break, &s.TieBreaks,
	}
}

// next is the slot's first start after now.
func (s Slot) next(now time.Time) time.Time {
	for day := now.Day(); ; day++ {
		start := time.Date(now.Year(), now.Month(), day, 0, s.Minute, 0, 0, now.Location())
		if start.Weekday() == s.Weekday && start.After(now) {
			return start
		}
	}
}

// Slots returns the weekly schedule, from Monday on.
func Slots(ctx context.Context, s *store.Store) ([]Slot, error) {
	return query.All(ctx, s.Reader, slotFields, `SELECT id, `+slotColumns+` FROM event_slots ORDER BY (week_day + 6) % 7, start_minute, id`)
}

// SaveSlot adds a slot, or changes the one with its ID. Its next tournament
// follows suit and keeps its sign-ups, unless entry has opened.
func SaveSlot(ctx context.Context, s *store.Store, by int64, slot Slot) error {
	values := slotFields(&slot)[1:]
	return s.Write(ctx, func(tx *store.Tx) (err error) {
		saved := slot
		if slot.ID == 0 {
			saved.ID, err = tx.Insert(ctx, `INSERT INTO event_slots (`+slotColumns+`) VALUES `+query.Placeholders(len(values)), values...)
		} else {
			err = tx.AffectOne(ctx, `UPDATE event_slots SET `+assignments(slotColumns)+` WHERE id = ?`, append(values, slot.ID)...)
		}
		if err != nil {
			return err
		}
		if err := audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "save-slot", Subject: slot.Name}); err != nil {
			return err
		}
		return planSlot(ctx, tx, saved)
	})
}

// DeleteSlot ends a slot, and cancels its next tournament unless entry has opened.
func DeleteSlot(ctx context.Context, s *store.Store, by int64, slot Slot) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AffectOne(ctx, `DELETE FROM event_slots WHERE id = ?`, slot.ID); err != nil {
			return err
		}
		if err := audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "delete-slot", Subject: slot.Name}); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE events SET status = 'cancelled', ending = 'organiser', ended_at = ?
			WHERE slot_id = ? AND status = 'scheduled'`, col.Millis(s.Now()), slot.ID)
	})
}

// planSlot gives a locked slot exactly one tournament at its next start.
func planSlot(ctx context.Context, tx *store.Tx, slot Slot) error {
	zone := tx.Store.Zone()
	event := Event{Plan: slot.Plan, Slot: slot.ID, Starts: slot.next(tx.Store.Now().In(zone)), Zone: zone.String(), Status: Scheduled}
	event.Rated = true
	if err := tx.Exec(ctx, `UPDATE event_slots SET planned_until = ? WHERE id = ?`, col.Millis(event.Starts), slot.ID); err != nil {
		return err
	}
	planned, err := query.All(ctx, tx, func(e *Event) []any { return []any{&e.ID, &e.Status, &e.Arbiter} },
		`SELECT id, status, arbiter_id FROM events WHERE slot_id = ? AND starts_at > ? AND (status = 'scheduled' OR starts_at = ?)
		ORDER BY id DESC`+tx.SQL.ForUpdate, slot.ID, col.Millis(tx.Store.Now()), col.Millis(event.Starts))
	switch {
	case err != nil:
	case len(planned) == 0:
		_, err = insertEvent(ctx, tx, event)
	case planned[0].Status == Scheduled:
		event.ID, event.Arbiter = planned[0].ID, planned[0].Arbiter
		err = updateEvent(ctx, tx, event)
		tx.Notify(store.NoticeEvent, event.ID)
	}
	return err
}

// PlanOfficial schedules the next tournament of each slot whose last has begun.
// Several processes may call it at once.
func PlanOfficial(ctx context.Context, s *store.Store) error {
	const due = ` FROM event_slots WHERE planned_until <= ?`
	if found, err := query.Exists(ctx, s.Reader, `SELECT 1`+due, col.Millis(s.Now())); !found {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		slots, err := query.All(ctx, tx, slotFields, `SELECT id, `+slotColumns+due+` ORDER BY id`+tx.SQL.ForUpdate, col.Millis(s.Now()))
		for i := 0; err == nil && i < len(slots); i++ {
			err = planSlot(ctx, tx, slots[i])
		}
		return err
	})
}

// OpenTournaments hands a room the tournaments whose entry is due to open, and
// returns the numbers of all that are live there.
func OpenTournaments(ctx context.Context, s *store.Store, room string) ([]int64, error) {
	if err := PlanOfficial(ctx, s); err != nil {
		return nil, err
	}
	const due = ` WHERE status = 'scheduled' AND starts_at <= ? AND format <> 'league' AND room IN (?, '')`
	horizon := col.Millis(s.Now().Add(entryOpens))
	found, err := query.Exists(ctx, s.HallReader, `SELECT 1 FROM events`+due, horizon, room)
	if found {
		err = s.Exec(ctx, `UPDATE events SET status = 'open', room = ?`+due, room, horizon, room)
	}
	if err != nil {
		return nil, err
	}
	return query.Values[int64](ctx, s.HallReader,
		`SELECT id FROM events WHERE status IN ('open', 'running') AND format <> 'league' AND room = ? ORDER BY id`, room)
}
