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
	// LeaveDays is a member's leave for each calendar year. A leave counts in the year in which it begins.
	LeaveDays = 30
	day       = 24 * time.Hour
)

// Why leave is refused.
var (
	ErrOnLeave     = errors.New("already on leave")
	ErrNoLeaveLeft = errors.New("leave must be from one day to as many as are left this year")
)

// Leave is where a member's leave stands.
type Leave struct {
	Until    time.Time // zero unless they are on leave
	DaysLeft int
}

type leaveRow struct {
	ends        time.Time
	year, taken int
}

func readLeave(ctx context.Context, q query.Querier, account int64) (leaveRow, error) {
	row, err := query.One(ctx, q, func(l *leaveRow) []any { return []any{col.AsTime(&l.ends), &l.year, &l.taken} },
		`SELECT ends_at, leave_year, days_taken FROM correspondence_leave WHERE account_id = ?`, account)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return row, err
}

// lockLeave keeps a turn from beginning while its player's leave is being changed, or it would miss the change.
func lockLeave(ctx context.Context, tx *store.Tx, account int64) (leaveRow, error) {
	if _, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.SQL.ForUpdate, account); err != nil {
		return leaveRow{}, err
	}
	return readLeave(ctx, tx, account)
}

func (l leaveRow) at(now time.Time, zone *time.Location) Leave {
	leave := Leave{DaysLeft: LeaveDays}
	if l.year == now.In(zone).Year() {
		leave.DaysLeft -= l.taken
	}
	if l.ends.After(now) {
		leave.Until = l.ends
	}
	return leave
}

// LeaveOf returns a member's leave.
func LeaveOf(ctx context.Context, s *store.Store, account int64) (Leave, error) {
	row, err := readLeave(ctx, s.Reader, account)
	return row.at(s.Now(), s.Zone()), err
}

// TakeLeave stops a member's time in all their games for so many days from now. It saves no game whose deadline has passed.
func TakeLeave(ctx context.Context, s *store.Store, account int64, days int) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		row, err := lockLeave(ctx, tx, account)
		now := s.Now()
		leave, length := row.at(now, s.Zone()), time.Duration(days)*day
		switch {
		case err != nil:
			return err
		case !leave.Until.IsZero():
			return ErrOnLeave
		case days < 1 || days > leave.DaysLeft:
			return ErrNoLeaveLeft
		}
		return changeLeave(ctx, tx, account, leaveRow{now.Add(length), now.In(s.Zone()).Year(), LeaveDays - leave.DaysLeft + days}, length)
	})
}

// EndLeave ends a member's leave now, if they are on one, and gives back the days that have not begun.
func EndLeave(ctx context.Context, s *store.Store, account int64) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		row, err := lockLeave(ctx, tx, account)
		now := s.Now()
		if err != nil || !row.ends.After(now) {
			return err
		}
		unused := row.ends.Sub(now)
		return changeLeave(ctx, tx, account, leaveRow{now, row.year, row.taken - int(unused/day)}, -unused)
	})
}

// changeLeave moves the deadlines of a member's turns, and has the home rooms look at all their games.
func changeLeave(ctx context.Context, tx *store.Tx, account int64, row leaveRow, shift time.Duration) error {
	err := tx.InsertRows(ctx, "correspondence_leave (account_id, ends_at, leave_year, days_taken)",
		[][]any{{account, col.Millis(row.ends), row.year, row.taken}}, tx.SQL.Upsert("account_id", "ends_at", "leave_year", "days_taken"))
	if err != nil {
		return err
	}
	now := tx.Store.Now()
	games, err := list(ctx, tx, account, now, tx.SQL.ThenJoin)
	if err != nil {
		return err
	}
	for _, g := range games {
		if g.Turn != account || !g.Deadline.After(now) {
			continue
		}
		err := tx.Exec(ctx, `UPDATE correspondence_games SET due = due + ?, told = CASE WHEN told > ? THEN ? ELSE told END WHERE id = ? AND turn_id = ?`,
			shift.Milliseconds(), toldOfTurn, toldOfTurn, g.ID, account)
		if err != nil {
			return err
		}
	}
	return wakeGamesOf(ctx, tx, account)
}

func wakeGamesOf(ctx context.Context, tx *store.Tx, account int64) error {
	ids, err := query.Values[int64](ctx, tx, runningOf, account, account)
	if err != nil || len(ids) == 0 {
		return err
	}
	tx.Notify(Notice, 0)
	return query.InChunks(ids, func(list string, args []any) error {
		return tx.Exec(ctx, `UPDATE correspondence_games SET wake = 0 WHERE id IN `+list+` AND ended_at = 0`, args...)
	})
}
