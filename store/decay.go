package store

import (
	"context"
	"time"

	"github.com/herna-hall/herna/rating"
)

// NoticeMonth says that a new ladder month has begun and its decay is done, so that every
// Person's ratings may have changed.
const NoticeMonth = "month"

// decayAccounts is how many accounts one transaction deals with; finishing games wait for it.
const decayAccounts = 100

// decay applies each month's decay that is due, also for the months that the hall slept through.
//
// The table decays has a row for each month that has been begun, with the last account done.
// That moves in the same transaction as the ratings, so no account is skipped or taken twice.
func (s *Store) decay(ctx context.Context, now time.Time) error {
	for current := rating.MonthOf(now, s.config.Zone); ; {
		state, err := decayState(ctx, s.db)
		if err != nil || state.done && state.month >= current {
			return err
		}
		if err := s.write(ctx, func(tx *tx) error { return tx.decaySome(ctx, current) }); err != nil {
			return err
		}
	}
}

type decayProgress struct {
	month       rating.Month // 0 in a new hall
	lastAccount int64
	done        bool
}

func decayState(ctx context.Context, q querier) (state decayProgress, err error) {
	err = queryEach(ctx, q, func(row scanner) error {
		return row.Scan(textScanner(func(text string) (err error) {
			state.month, err = rating.ParseMonth(text)
			return err
		}), &state.lastAccount, &state.done)
	}, `SELECT ladder_month, last_account, done FROM decays ORDER BY ladder_month DESC LIMIT 1`)
	return state, err
}

func (t *tx) decaySome(ctx context.Context, current rating.Month) error {
	if err := t.lockRatings(ctx); err != nil {
		return err
	}
	state, err := decayState(ctx, t)
	switch {
	case err != nil || state.done && state.month >= current:
		return err
	case state.month == 0:
		return t.saveDecay(ctx, decayProgress{month: current, done: true})
	case state.done:
		state = decayProgress{month: state.month + 1}
	}
	var accounts []int64
	if t.store.config.DecayPercent > 0 {
		accounts, err = queryValues[int64](ctx, t, `SELECT DISTINCT account_id FROM ratings WHERE account_id > ? ORDER BY account_id LIMIT ?`,
			state.lastAccount, decayAccounts)
		if err != nil {
			return err
		}
	}
	if len(accounts) == 0 {
		state.done = true
		t.notify(NoticeMonth, 0, state.month.String())
		return t.saveDecay(ctx, state)
	}
	state.lastAccount = accounts[len(accounts)-1]
	if err := t.decayIdle(ctx, state.month, accounts); err != nil {
		return err
	}
	return t.saveDecay(ctx, state)
}

func (t *tx) saveDecay(ctx context.Context, state decayProgress) error {
	return t.exec(ctx, `INSERT INTO decays (ladder_month, last_account, done) VALUES (?, ?, ?)`+
		t.sql.upsert("ladder_month", "last_account", "done"), state.month.String(), state.lastAccount, state.done)
}

// decayIdle judges idleness as of the month's first moment, however late it runs.
func (t *tx) decayIdle(ctx context.Context, month rating.Month, accounts []int64) error {
	config := t.store.config
	until, since := month.Begins(config.Zone), (month - rating.ActiveMonths).Begins(config.Zone)
	list, ids := in(accounts)
	idle, err := queryValues[int64](ctx, t, `SELECT a.id FROM accounts a WHERE a.id IN `+list+` AND a.created_at <= ? AND a.deleted_at = 0
		AND (SELECT COUNT(*) FROM results WHERE account_id = a.id AND family = ? AND ended_at >= ? AND ended_at < ?) < ?`,
		append(ids, millis(since), rating.Five, millis(since), millis(until), rating.ActiveGames)...)
	if err != nil {
		return err
	}
	l, err := t.openLedger(ctx, idle, month.String())
	if err != nil {
		return err
	}
	for key, row := range l.stored {
		lower := rating.Decay(row.rating, config.DecayPercent)
		if lower != row.rating && (key.ladder == rating.Overall || key.ladder == rating.Tournament) {
			l.move(l.row(key), lower-row.rating, cause{month: month.String(), at: until})
		}
	}
	return l.save(ctx)
}
