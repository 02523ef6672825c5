package backups

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
)

// CloseLeftBehind seals the SQLite database in the data folder, if a backup and a restore have
// carried its hall to the MySQL database that is open. Commands that are given no settings
// would go on using it.
func CloseLeftBehind(ctx context.Context, s *store.Store) error {
	old := dbconn.Place{Dir: s.Config.Dir}
	if s.Config.DSN == "" || old.Dir == "" || old.IsMissing() {
		return nil
	}
	m, schema, err := migrator.OpenHall(ctx, old)
	if err != nil {
		return err
	}
	defer m.Close()
	if schema.Unreadable(old) != nil {
		return nil
	}
	if lead, same, err := compareHalls(ctx, m.Conn, s.Reader); err != nil || !same || lead < 0 {
		return err
	}
	if err := m.CheckStopped(ctx); err != nil {
		return err
	}
	if err := m.Seal(ctx, catalog.Seal{Other: s.Config.String(), Move: rand.Text()}); err != nil {
		return err
	}
	s.Config.Place().Tell("This hall came from %s, which now refuses use; `herna move --reopen` would undo that.", old)
	return nil
}

// compareHalls tells whether a copy has the original's newest member and newest game, and by how many
// milliseconds its site last ran after the original's.
func compareHalls(ctx context.Context, original, copied query.Querier) (lead int64, same bool, err error) {
	found, lacking, err := findNewest(ctx, original, copied, membersAndGames)
	if err != nil || lacking || !found {
		return 0, false, err
	}
	const lastRun = `SELECT counted FROM counters WHERE name = 'web_beat'`
	before, err := query.Value[int64](ctx, original, lastRun)
	if err != nil {
		return 0, false, err
	}
	after, err := query.Value[int64](ctx, copied, lastRun)
	return after - before, true, err
}

// datedRows are told from those of another hall by their number and a moment.
type datedRows struct{ table, moment, where string }

var (
	membersAndGames = []datedRows{{"accounts", "created_at", "kind = 'member'"}, {"games", "started_at", "id > 0"}}
	writings        = []datedRows{{"letters", "sent_at", "id > 0"}, {"posts", "created_at", "id > 0"}, {"audit_log", "created_at", "id > 0"}}
)

// findNewest looks in a copy for the original's newest row of each kind.
func findNewest(ctx context.Context, original, copied query.Querier, kinds []datedRows) (found, lacking bool, err error) {
	for _, kind := range kinds {
		row, err := query.One(ctx, original, func(r *[2]int64) []any { return []any{&r[0], &r[1]} },
			`SELECT id, `+kind.moment+` FROM `+kind.table+` WHERE `+kind.where+` ORDER BY id DESC LIMIT 1`)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err == nil {
			found, err = query.Exists(ctx, copied, `SELECT 1 FROM `+kind.table+` WHERE id = ? AND `+kind.moment+` = ?`, row[0], row[1])
		}
		if err != nil || !found {
			return false, err == nil, err
		}
	}
	return found, false, nil
}
