package contests

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Slot is a line of the weekly schedule of official tournaments.
type Slot struct {
	ID int64
	Plan
	Weekday time.Weekday
	Minute  int // of the day, in the hall's zone
}

const slotColumns = `name, week_day, start_minute, format, room, variant, opening, options, minutes, increment_s,
	rounds, capacity, min_rating, break_s, tie_breaks, periods, period_s`

func slotFields(s *Slot) []any {
	return []any{
		&s.ID, &s.Name, &s.Weekday, &s.Minute, &s.Format, &s.Room, &s.Game, &s.Opening, &s.Options, &s.Minutes, &s.Increment,
		&s.Rounds, &s.Capacity, &s.MinRating, &s.Break, &s.TieBreaks, &s.Periods, &s.Period,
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
