package correspondence

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// BeatEvery is how often a room says that it is alive.
	BeatEvery = time.Minute
	// silence is how long after its last beat a room's time stops.
	silence = 3 * BeatEvery
)

// roomTime is the clock of a room's deadlines: real time, less its outages. Both fields are in milliseconds.
type roomTime struct{ aliveAt, downtime int64 }

func (r *roomTime) fields() []any { return []any{&r.aliveAt, &r.downtime} }

func (r *roomTime) at(now time.Time) int64 {
	return min(col.Millis(now), r.aliveAt+silence.Milliseconds()) - r.downtime
}

// real gives the moment at which the room's time reaches due, if it runs from now on.
func (r *roomTime) real(due int64, now time.Time) time.Time {
	return col.FromMillis(col.Millis(now) + due - r.at(now))
}

func readRoomTime(ctx context.Context, q query.Querier, room string) (roomTime, error) {
	return query.One(ctx, q, (*roomTime).fields, `SELECT alive_at, downtime FROM correspondence_rooms WHERE room = ?`, room)
}

// roomTimeOf starts the time of a room that has none yet.
func roomTimeOf(ctx context.Context, tx *store.Tx, room string) (roomTime, error) {
	clock, err := readRoomTime(ctx, tx, room)
	if !errors.Is(err, store.ErrNotFound) {
		return clock, err
	}
	clock.aliveAt = col.Millis(tx.Store.Now())
	return clock, tx.InsertRows(ctx, "correspondence_rooms (room, alive_at, downtime)", [][]any{{room, clock.aliveAt, 0}}, tx.SQL.Upsert("room"))
}

// Beat stores that a room is alive. All the time since its last beat is added to its deadlines if play was
// interrupted meanwhile, or if that beat is long past, as in a restored backup. So is a step back of the clock.
func Beat(ctx context.Context, tx *store.Tx, room string, interrupted bool) (extended bool, err error) {
	clock, err := roomTimeOf(ctx, tx, room)
	if err != nil {
		return false, err
	}
	now := col.Millis(tx.Store.Now())
	if gap := now - clock.aliveAt; interrupted || gap < 0 || gap > silence.Milliseconds() {
		clock.downtime, extended = clock.downtime+gap, true
	}
	if now-clock.aliveAt > silence.Milliseconds() {
		if err := doubtBoards(ctx, tx, room, clock.aliveAt+silence.Milliseconds()); err != nil {
			return false, err
		}
	}
	return extended, tx.Exec(ctx, `UPDATE correspondence_rooms SET alive_at = ?, downtime = ? WHERE room = ?`, now, clock.downtime, room)
}

// doubtBoards forgets which positions were sent by Jabber before a long outage. If that was a restored backup,
// the players have seen later ones, and a move in chat names no step.
func doubtBoards(ctx context.Context, tx *store.Tx, room string, before int64) error {
	return tx.Exec(ctx, `DELETE FROM jabber_boards WHERE shown_at <= ?
		AND EXISTS (SELECT 1 FROM correspondence_games g WHERE g.id = jabber_boards.game_id AND g.room = ?)`, before, room)
}

// dueAfter gives the deadline, in a room's time, of a turn that begins at a moment: the days, after any leave.
func dueAfter(ctx context.Context, tx *store.Tx, room string, account int64, days int, begins time.Time) (int64, error) {
	leave, err := lockLeave(ctx, tx, account)
	if err != nil {
		return 0, err
	}
	clock, err := roomTimeOf(ctx, tx, room)
	return clock.at(begins) + max(0, col.Millis(leave.ends)-col.Millis(begins)) + int64(days)*day.Milliseconds(), err
}

// Rehome gives one room's games to another, each with the time that it had left.
func Rehome(ctx context.Context, tx *store.Tx, from, to string) error {
	old, err := roomTimeOf(ctx, tx, from)
	if err != nil {
		return err
	}
	home, err := roomTimeOf(ctx, tx, to)
	if err != nil {
		return err
	}
	// The old room has been down since its last beat.
	shift := home.at(tx.Store.Now()) - (old.aliveAt - old.downtime)
	err = tx.Exec(ctx, `UPDATE correspondence_games SET room = ?, due = due + ?, wake = CASE WHEN wake IN (0, ?) THEN wake ELSE wake + ? END
		WHERE room = ?`, to, shift, never, shift, from)
	if err != nil {
		return err
	}
	tx.Notify(Notice, 0)
	return tx.Exec(ctx, `DELETE FROM correspondence_rooms WHERE room = ?`, from)
}
