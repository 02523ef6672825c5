package store

import (
	"context"
	"time"
)

// entryOpens is how long before its start a tournament opens in its room.
const entryOpens = 10 * time.Minute

// Slot is a line of the weekly schedule of official tournaments.
type Slot struct {
	ID int64
	EventPlan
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
func (s *Store) Slots(ctx context.Context) ([]Slot, error) {
	return queryAll(ctx, s.db, slotFields, `SELECT id, `+slotColumns+` FROM event_slots ORDER BY (week_day + 6) % 7, start_minute, id`)
}

// SaveSlot adds a slot, or changes the one with its ID. Its next tournament
// follows suit and keeps its sign-ups, unless entry has opened.
func (s *Store) SaveSlot(ctx context.Context, by int64, slot Slot) error {
	values := slotFields(&slot)[1:]
	return s.write(ctx, func(tx *tx) (err error) {
		saved := slot
		if slot.ID == 0 {
			saved.ID, err = tx.insert(ctx, `INSERT INTO event_slots (`+slotColumns+`) VALUES `+placeholders(len(values)), values...)
		} else {
			err = tx.affectOne(ctx, `UPDATE event_slots SET `+assignments(slotColumns)+` WHERE id = ?`, append(values, slot.ID)...)
		}
		if err != nil {
			return err
		}
		if err := tx.audit(ctx, Deed{Actor: by, Action: "save-slot", Subject: slot.Name}); err != nil {
			return err
		}
		return tx.planSlot(ctx, saved)
	})
}

// DeleteSlot ends a slot, and cancels its next tournament unless entry has opened.
func (s *Store) DeleteSlot(ctx context.Context, by int64, slot Slot) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.affectOne(ctx, `DELETE FROM event_slots WHERE id = ?`, slot.ID); err != nil {
			return err
		}
		if err := tx.audit(ctx, Deed{Actor: by, Action: "delete-slot", Subject: slot.Name}); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE events SET status = 'cancelled', ending = 'organiser', ended_at = ?
			WHERE slot_id = ? AND status = 'scheduled'`, millis(s.now()), slot.ID)
	})
}

// planSlot gives a locked slot exactly one tournament at its next start.
func (t *tx) planSlot(ctx context.Context, slot Slot) error {
	zone := t.store.Zone()
	event := Event{EventPlan: slot.EventPlan, Slot: slot.ID, Starts: slot.next(t.store.now().In(zone)), Zone: zone.String(), Status: EventScheduled}
	event.Rated = true
	if err := t.exec(ctx, `UPDATE event_slots SET planned_until = ? WHERE id = ?`, millis(event.Starts), slot.ID); err != nil {
		return err
	}
	planned, err := queryAll(ctx, t, func(e *Event) []any { return []any{&e.ID, &e.Status, &e.Arbiter} },
		`SELECT id, status, arbiter_id FROM events WHERE slot_id = ? AND starts_at > ? AND (status = 'scheduled' OR starts_at = ?)
		ORDER BY id DESC`+t.sql.forUpdate, slot.ID, millis(t.store.now()), millis(event.Starts))
	switch {
	case err != nil:
	case len(planned) == 0:
		_, err = t.insertEvent(ctx, event)
	case planned[0].Status == EventScheduled:
		event.ID, event.Arbiter = planned[0].ID, planned[0].Arbiter
		err = t.updateEvent(ctx, event)
		t.notify(NoticeEvent, event.ID, "")
	}
	return err
}

// PlanOfficialEvents schedules the next tournament of each slot whose last has begun.
// Several processes may call it at once.
func (s *Store) PlanOfficialEvents(ctx context.Context) error {
	const due = ` FROM event_slots WHERE planned_until <= ?`
	if found, err := exists(ctx, s.db, `SELECT 1`+due, millis(s.now())); !found {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		slots, err := queryAll(ctx, tx, slotFields, `SELECT id, `+slotColumns+due+` ORDER BY id`+tx.sql.forUpdate, millis(s.now()))
		for i := 0; err == nil && i < len(slots); i++ {
			err = tx.planSlot(ctx, slots[i])
		}
		return err
	})
}

// OpenTournaments hands a room the tournaments whose entry is due to open, and
// returns the numbers of all that are live there.
func (s *Store) OpenTournaments(ctx context.Context, room string) ([]int64, error) {
	if err := s.PlanOfficialEvents(ctx); err != nil {
		return nil, err
	}
	const due = ` WHERE status = 'scheduled' AND starts_at <= ? AND format <> 'league' AND room IN (?, '')`
	horizon := millis(s.now().Add(entryOpens))
	found, err := exists(ctx, s.hall, `SELECT 1 FROM events`+due, horizon, room)
	if found {
		err = s.exec(ctx, `UPDATE events SET status = 'open', room = ?`+due, room, horizon, room)
	}
	if err != nil {
		return nil, err
	}
	return queryValues[int64](ctx, s.hall,
		`SELECT id FROM events WHERE status IN ('open', 'running') AND format <> 'league' AND room = ? ORDER BY id`, room)
}
