package ranking

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
)

// decayAccounts is how many accounts one transaction deals with; finishing games wait for it.
const decayAccounts = 100

// Decay applies each month's decay that is due, also for the months that the hall slept through.
//
// The table decays has a row for each month that has been begun, with the last account done.
// That moves in the same transaction as the ratings, so no account is skipped or taken twice.
func Decay(ctx context.Context, s *store.Store, now time.Time) error {
	for current := rating.MonthOf(now, s.Config.Zone); ; {
		state, err := decayState(ctx, s.Reader)
		if err != nil || state.done && state.month >= current {
			return err
		}
		if err := s.Write(ctx, func(tx *store.Tx) error { return decaySome(ctx, tx, current) }); err != nil {
			return err
		}
	}
}

type decayProgress struct {
	month       rating.Month // 0 in a new hall
	lastAccount int64
	done        bool
}

func decayState(ctx context.Context, q query.Querier) (state decayProgress, err error) {
	err = query.Each(ctx, q, func(row query.Row) error {
		return row.Scan(col.Text(func(text string) (err error) {
			state.month, err = rating.ParseMonth(text)
			return err
		}), &state.lastAccount, &state.done)
	}, `SELECT ladder_month, last_account, done FROM decays ORDER BY ladder_month DESC LIMIT 1`)
	return state, err
}

func decaySome(ctx context.Context, tx *store.Tx, current rating.Month) error {
	if err := ledger.Lock(ctx, tx); err != nil {
		return err
	}
	state, err := decayState(ctx, tx)
	switch {
	case err != nil || state.done && state.month >= current:
		return err
	case state.month == 0:
		return saveDecay(ctx, tx, decayProgress{month: current, done: true})
	case state.done:
		state = decayProgress{month: state.month + 1}
	}
	hall, err := identity.Read(ctx, tx)
	if err != nil {
		return err
	}
	var accounts []int64
	if tx.Store.Config.DecayPercent > 0 && !hall.NoDecay {
		accounts, err = query.Values[int64](ctx, tx, `SELECT DISTINCT account_id FROM ratings WHERE account_id > ? ORDER BY account_id LIMIT ?`,
			state.lastAccount, decayAccounts)
		if err != nil {
			return err
		}
	}
	if len(accounts) == 0 {
		state.done = true
		tx.Notify(store.NoticeMonth, 0)
		return saveDecay(ctx, tx, state)
	}
	state.lastAccount = accounts[len(accounts)-1]
	families, err := familiesOf(ctx, tx, accounts)
	if err != nil {
		return err
	}
	for _, class := range families {
		if err := decayIdle(ctx, tx, state.month, class, accounts); err != nil {
			return err
		}
	}
	return saveDecay(ctx, tx, state)
}

func saveDecay(ctx context.Context, tx *store.Tx, state decayProgress) error {
	return tx.Exec(ctx, `INSERT INTO decays (ladder_month, last_account, done) VALUES (?, ?, ?)`+
		tx.SQL.Upsert("ladder_month", "last_account", "done"), state.month.String(), state.lastAccount, state.done)
}

// familiesOf gives a class of Five, and of each other family in which the accounts have played live. Games by days never decay.
func familiesOf(ctx context.Context, tx *store.Tx, accounts []int64) ([]rating.Class, error) {
	list, ids := query.In(accounts)
	others, err := query.All(ctx, tx, func(c *rating.Class) []any { return []any{&c.Family, &c.Ladder} },
		`SELECT g.family, g.ladder FROM (SELECT MAX(game_id) AS game_id FROM results WHERE account_id IN `+list+` AND family <> ? GROUP BY family) r
		JOIN games g ON g.id = r.game_id ORDER BY g.family`, append(ids, rating.Five)...)
	return append(slices.DeleteFunc(others, func(c rating.Class) bool { return rating.IsByDays(c.Ladder) }), rating.Class{Family: rating.Five}), err
}

// decayIdle lowers the main ratings in a family. It judges idleness as of the month's first moment, however late it runs.
func decayIdle(ctx context.Context, tx *store.Tx, month rating.Month, class rating.Class, accounts []int64) error {
	config := tx.Store.Config
	until, since := month.Begins(config.Zone), (month - rating.ActiveMonths).Begins(config.Zone)
	list, ids := query.In(accounts)
	idle, err := query.Values[int64](ctx, tx, `SELECT a.id FROM accounts a WHERE a.id IN `+list+` AND a.created_at <= ? AND a.deleted_at = 0
		AND NOT EXISTS (SELECT 1 FROM imported_members m WHERE m.account_id = a.id AND m.imported_at > ?)
		AND (SELECT COUNT(*) FROM results WHERE account_id = a.id AND family = ? AND ended_at >= ? AND ended_at < ?) < ?`,
		append(ids, col.Millis(since), col.Millis(since), class.Family, col.Millis(since), col.Millis(until), rating.ActiveGames)...)
	if err != nil {
		return err
	}
	l, err := ledger.Open(ctx, tx, idle, month.String())
	if err != nil {
		return err
	}
	for key, row := range l.Stored {
		lower := rating.Decay(row.Rating, config.DecayPercent)
		if lower != row.Rating && (key.Ladder == class.Main(false) || key.Ladder == class.Main(true)) {
			l.Move(l.Row(key), lower-row.Rating, ledger.Cause{Month: month.String(), At: until})
		}
	}
	return l.Save(ctx)
}
