package leases

import (
	"context"
	"errors"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/query"
)

// Rehome moves the open tables, live and correspondence games, challenges by days, unfinished events
// and schedule lines of every room that the hall no longer has into the first of its rooms. It names the
// rooms that it emptied, and those left for later because a referee still holds them.
//
// Rooms must be all of the hall's, as the site lists them. A lease cannot tell
// a room that is gone from one whose referee is down.
func Rehome(ctx context.Context, s *store.Store, rooms []string) (emptied, held []string, err error) {
	used, err := query.Values[string](ctx, s.Reader, `SELECT room FROM room_tables WHERE state <> ''
		UNION SELECT room FROM running_games UNION SELECT room FROM event_slots UNION SELECT room FROM challenges WHERE days > 0
		UNION SELECT room FROM correspondence_rooms r WHERE EXISTS (SELECT 1 FROM correspondence_games WHERE room = r.room)
		UNION SELECT room FROM events WHERE `+unfinishedEvent)
	if err != nil {
		return nil, nil, err
	}
	for _, room := range used {
		if room == "" || slices.Contains(rooms, room) {
			continue
		}
		switch err := s.Write(ctx, func(tx *store.Tx) error { return emptyRoom(ctx, tx, room, rooms[0]) }); {
		case errors.Is(err, errHeld):
			held = append(held, room)
		case err != nil:
			return emptied, held, err
		default:
			emptied = append(emptied, room)
		}
	}
	return emptied, held, nil
}

const unfinishedEvent = `status IN ('scheduled', 'open', 'running')`

// deposeReferee ends a lease, so that its holder writes nothing more and the next reads the room afresh.
const deposeReferee = `UPDATE leases SET epoch = epoch + 1, ready = 0, expires_at = 0 WHERE room = ?`

func emptyRoom(ctx context.Context, tx *store.Tx, from, to string) error {
	if err := tx.InsertRows(ctx, "leases (room)", [][]any{{from}, {to}}, tx.SQL.Upsert("room")); err != nil {
		return err
	}
	err := tx.AffectOne(ctx, deposeReferee+` AND expires_at <= `+tx.SQL.Now, from)
	if errors.Is(err, store.ErrNotFound) {
		return errHeld
	}
	if err != nil {
		return err
	}
	playedAt, err := query.Exists(ctx, tx, `SELECT 1 FROM room_tables WHERE room = ? AND state <> ''
		UNION SELECT 1 FROM running_games WHERE room = ?`, from, from)
	if playedAt {
		err = movePlay(ctx, tx, from, to)
	}
	if err != nil {
		return err
	}
	if err := correspondence.Rehome(ctx, tx, from, to); err != nil {
		return err
	}
	// A challenge's room is the home of its game.
	if err := tx.Exec(ctx, `UPDATE challenges SET room = ? WHERE room = ? AND days > 0`, to, from); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE event_slots SET room = ? WHERE room = ?`, to, from); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE events SET room = ? WHERE room = ? AND `+unfinishedEvent, to, from)
}

// movePlay deposes the receiving referee, which knows its table numbers and the end of its log from memory.
func movePlay(ctx context.Context, tx *store.Tx, from, to string) error {
	if err := tx.Exec(ctx, deposeReferee, to); err != nil {
		return err
	}
	shift, err := moveLog(ctx, tx, from, to)
	if err != nil {
		return err
	}
	tables, err := query.All(ctx, tx, func(r *TableRecord) []any { return []any{&r.Number, &r.Step, &r.State} },
		`SELECT table_no, step, state FROM room_tables WHERE room = ? AND state <> '' ORDER BY table_no`, from)
	if err != nil {
		return err
	}
	// Past every number in use or used, whose steps must never restart.
	offset, err := query.Value[int](ctx, tx, `SELECT COALESCE(MAX(table_no), 0) FROM room_tables WHERE room = ?`, to)
	if err != nil {
		return err
	}
	rows := make([][]any, len(tables))
	for i, table := range tables {
		rows[i] = []any{to, table.Number + offset, table.Step, table.State}
	}
	if err := tx.InsertRows(ctx, "room_tables (room, table_no, step, state)", rows, ""); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE room_tables SET state = '' WHERE room = ?`, from); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE running_games SET room = ?, table_no = table_no + ?, log_from = log_from + ? WHERE room = ?`,
		to, offset, shift, from)
}

// moveLog appends the running games' part of one room's log to another's, and returns how far its numbers moved.
func moveLog(ctx context.Context, tx *store.Tx, from, to string) (shift int64, err error) {
	var first, end int64
	err = tx.QueryRowContext(ctx, `SELECT COALESCE((SELECT MIN(log_from) FROM running_games WHERE room = ?), 0),
		COALESCE((SELECT MAX(seq) FROM action_log WHERE room = l.room AND seq > l.log_seq), log_seq)
		FROM leases l WHERE room = ?`, from, to).Scan(&first, &end)
	if err != nil || first == 0 {
		return 0, err
	}
	shift = end + 1 - first
	return shift, tx.Exec(ctx, `UPDATE action_log SET room = ?, seq = seq + ? WHERE room = ? AND seq >= ?`, to, shift, from, first)
}
