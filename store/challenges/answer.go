package challenges

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Take begins the game of a challenge or a seek by days, under its code. Of two takers one wins,
// and may repeat it. Room is the game's home; if empty, the room where the challenge was made.
func Take(ctx context.Context, s *store.Store, code string, taker int64, room string) (c Challenge, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if err := lockMember(ctx, tx, taker); err != nil {
			return err
		}
		if c, err = lock(ctx, tx, code); err != nil || c.State == Taken && c.To == taker && c.ByDays() {
			return err
		}
		if err := check(ctx, tx, s, c, taker); err != nil || c.Live() {
			return cmp.Or(err, ErrLive)
		}
		if c.To == 0 {
			tx.Notify(NoticeSeeks, 0)
		}
		c.To, c.Room = taker, cmp.Or(room, c.Room)
		c, err = begin(ctx, tx, c)
		return err
	})
	return c, err
}

func begin(ctx context.Context, tx *store.Tx, c Challenge) (Challenge, error) {
	if err := checkRoom(ctx, tx, c.From, c.To); err != nil {
		return c, err
	}
	pupil, err := query.Exists(ctx, tx, `SELECT 1 FROM pupils WHERE account_id IN (?, ?)`, c.From, c.To)
	if err != nil {
		return c, err
	}
	players := [2]int64{c.From, c.To}
	if rand.IntN(2) == 0 { //nolint:gosec // the generator is unpredictable enough for a coin
		players = [2]int64{c.To, c.From}
	}
	if err := settle(ctx, tx, c, Taken); err != nil {
		return c, err
	}
	if err := tellTaken(ctx, tx, c); err != nil {
		return c, err
	}
	err = correspondence.Begin(ctx, tx, correspondence.New{
		Code: c.Code, Room: c.Room, Class: c.Class, Spec: c.Spec, Days: c.Days, Players: players,
		Rated: c.Rated && !pupil, Private: c.Private || pupil, NoTakebacks: c.NoTakebacks, ShowFouls: c.ShowFouls,
	})
	if err != nil {
		return c, err
	}
	return find(ctx, tx, c.Code)
}

// Check tells why an account may not take a challenge, if it may not.
func Check(ctx context.Context, s *store.Store, c Challenge, taker int64) error {
	return check(ctx, s.HallReader, s, c, taker)
}

func check(ctx context.Context, q query.Querier, s *store.Store, c Challenge, taker int64) error {
	switch {
	case c.From == taker && c.Stands(s.Now()):
		return ErrOwn
	case c.To != 0 && c.To != taker || !c.Stands(s.Now()):
		return ErrGone
	}
	blocked, err := query.Value[bool](ctx, q, `SELECT `+blockBetween("a.id", "?")+` FROM accounts a
		WHERE a.id = ? AND a.deleted_at = 0 AND a.banned_until <= ?`, taker, c.From, col.Millis(s.Now()))
	if errors.Is(err, store.ErrNotFound) {
		return ErrGone
	}
	return query.RefuseIf(blocked, ErrBlocked, err)
}

// End declines a challenge to an account, or withdraws one from it. A repeat succeeds.
func End(ctx context.Context, s *store.Store, code string, account int64) (Challenge, error) {
	return EndBecause(ctx, s, code, account, "")
}

// EndBecause is End with a bot's reason for declining.
func EndBecause(ctx context.Context, s *store.Store, code string, account int64, reason string) (c Challenge, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		c, err = lock(ctx, tx, code)
		switch {
		case err != nil:
			return err
		case c.From != account && c.To != account || c.State == Taken || c.Live() && c.To == 0: // a live seek is its referee's
			return ErrGone
		case !c.Stands(s.Now()):
			return nil
		case c.From == account:
			c.State = Withdrawn
			return settle(ctx, tx, c, Withdrawn)
		}
		c.State, c.Reason = Declined, reason
		if err := settle(ctx, tx, c, Declined); err != nil {
			return err
		}
		return tellDeclined(ctx, tx, c)
	})
	return c, err
}

// settle closes a challenge. Its row stays for a day, for repeats and for its sender's limits.
func settle(ctx context.Context, tx *store.Tx, c Challenge, state State) error {
	now := tx.Store.Now()
	announce(tx, c)
	if err := bell.Withdraw(ctx, tx, c.bellKey()); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE challenges SET state = ?, reason = ?, to_id = ?, room = ?, changed_at = ?, expires_at = ? WHERE code = ?`,
		state, c.Reason, c.To, c.Room, col.Millis(now), col.Millis(now.Add(paceTime)), c.Code)
}
