package contests

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// entryOpens is how long before its start a tournament opens in its room.
const entryOpens = 10 * time.Minute

// planSlot gives a locked slot its next tournament, but never a second one in a week.
func planSlot(ctx context.Context, tx *store.Tx, slot Slot) error {
	zone := tx.Store.Zone()
	now := tx.Store.Now().In(zone)
	recent, err := query.All(ctx, tx, func(e *Event) []any { return []any{&e.ID, &e.Status, &e.Arbiter, col.AsTime(&e.Starts)} },
		`SELECT id, status, arbiter_id, starts_at FROM events WHERE slot_id = ? AND starts_at > ? ORDER BY starts_at`+tx.SQL.ForUpdate,
		slot.ID, col.Millis(now.AddDate(0, 0, -8)))
	if err != nil {
		return err
	}
	event := Event{Plan: slot.Plan, Slot: slot.ID, Zone: zone.String(), Status: Scheduled}
	event.Rated = true
	var held time.Time // the start of the latest that can no longer be moved
	for _, e := range recent {
		if e.Status == Scheduled && e.Starts.After(now) {
			event.ID, event.Arbiter = e.ID, e.Arbiter
		} else if e.Status != Cancelled {
			held = e.Starts.In(zone)
		}
	}
	if held.After(now) {
		return planUntil(ctx, tx, slot, held)
	}
	event.Starts = slot.next(now)
	for sameWeek(held, event.Starts) {
		event.Starts = slot.next(event.Starts)
	}
	switch {
	case event.ID != 0:
		err = updateEvent(ctx, tx, event)
		tx.Notify(store.NoticeEvent, event.ID)
	case !slices.ContainsFunc(recent, func(e Event) bool { return e.Starts.Equal(event.Starts) }): // else it was called off
		_, err = insertEvent(ctx, tx, event)
	}
	if err != nil {
		return err
	}
	return planUntil(ctx, tx, slot, event.Starts)
}

// sameWeek goes from Monday to Sunday, and includes a start that has only slipped over that night.
func sameWeek(earlier, later time.Time) bool {
	monday := func(t time.Time) string { return t.AddDate(0, 0, -int(t.Weekday()+6)%7).Format(time.DateOnly) }
	return monday(earlier) == monday(later) || later.Sub(earlier) < 24*time.Hour
}

func planUntil(ctx context.Context, tx *store.Tx, slot Slot, starts time.Time) error {
	return tx.Exec(ctx, `UPDATE event_slots SET planned_until = ? WHERE id = ?`, col.Millis(starts), slot.ID)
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
	const due = ` WHERE status = 'scheduled' AND starts_at <= ? AND format <> 'league' AND days = 0 AND room IN (?, '')`
	horizon := col.Millis(s.Now().Add(entryOpens))
	found, err := query.Exists(ctx, s.HallReader, `SELECT 1 FROM events`+due, horizon, room)
	if found {
		err = s.Exec(ctx, `UPDATE events SET status = 'open', room = ?`+due, room, horizon, room)
	}
	if err != nil {
		return nil, err
	}
	return query.Values[int64](ctx, s.HallReader,
		`SELECT id FROM events WHERE status IN ('open', 'running') AND format <> 'league' AND days = 0 AND room = ? ORDER BY id`, room)
}
