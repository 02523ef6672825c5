// Package upkeep does the store's chores as they fall due.
package upkeep

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/checkup"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/gateway"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/presses"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/studies"
	"github.com/herna-hall/herna/store/users"
)

// Run does whatever has fallen due: decay, the end of bans, and deleting what is no longer
// kept. Call it about once a minute, from any number of processes: each chore is safe to run again, and in several at once.
func Run(ctx context.Context, s *store.Store, now time.Time) error {
	return errors.Join(
		liftBans(ctx, s, now),
		purgeGuests(ctx, s, now),
		purgeExpired(ctx, s, now),
		pruneLogs(ctx, s),
		ranking.Decay(ctx, s, now),
		gateway.Purge(ctx, s, now),
		bots.DeleteOrphans(ctx, s),
		users.ComeOfAge(ctx, s, now),
		privacy.SettleDepartures(ctx, s, now),
		contests.PurgeTeamChat(ctx, s, now),
		challenges.Purge(ctx, s, now),
		correspondence.Purge(ctx, s, now),
		social.PurgeLetters(ctx, s, now),
		bell.Purge(ctx, s, now),
		presses.Purge(ctx, s, now),
		checkup.Purge(ctx, s),
		played.PurgeShortGames(ctx, s, now),
		studies.Purge(ctx, s, now),
		mendOrphanedViews(ctx, s),
		privacy.Scrub(ctx, s), // last, so that it covers what the others have deleted
	)
}

// mendOrphanedViews is needed since RENAME USER may change only the host, so that no restart follows it.
func mendOrphanedViews(ctx context.Context, s *store.Store) error {
	if s.SQL != dialect.MySQL {
		return nil
	}
	return dbconn.WithMySQL(ctx, s.Config.Place(), func(db *sql.DB) error { return catalog.MendViews(ctx, db) })
}

// liftBans puts accounts back on the ladders when their bans have run out.
func liftBans(ctx context.Context, s *store.Store, now time.Time) error {
	const over = `banned_until BETWEEN 1 AND ?`
	accounts, err := query.Values[int64](ctx, s.Reader, `SELECT id FROM accounts WHERE `+over, col.Millis(now))
	for _, id := range accounts {
		err = errors.Join(err, s.Write(ctx, func(tx *store.Tx) error {
			if err := ledger.Lock(ctx, tx); err != nil {
				return err
			}
			if err := tx.Exec(ctx, `UPDATE accounts SET banned_until = 0, ban_reason = '' WHERE id = ? AND `+over, id, col.Millis(now)); err != nil {
				return err
			}
			return ledger.Relist(ctx, tx, id)
		}))
	}
	return err
}
