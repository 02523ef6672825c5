// Package checkup lets a hall's processes share how they fare, and remembers what the admins have been told.
package checkup

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/disk"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// boardLife is how long a process that has fallen silent still counts.
	boardLife      = 30 * time.Second
	longestProcess = 190
	longestTopic   = 400
)

// Share replaces what a process last said. Call it every few seconds.
func Share(ctx context.Context, s *store.Store, process, reports string) error {
	return s.Exec(ctx, `INSERT INTO health_boards (process, reports, expires_at) VALUES (?, ?, `+s.SQL.Now+` + ?)`+
		s.SQL.Upsert("process", "reports", "expires_at"), col.Clip(process, longestProcess), reports, boardLife.Milliseconds())
}

// Others gives what each living process but one last said.
func Others(ctx context.Context, s *store.Store, process string) (map[string]string, error) {
	said := map[string]string{}
	return said, query.Into(ctx, s.Reader, said,
		`SELECT process, reports FROM health_boards WHERE process <> ? AND expires_at > `+s.SQL.Now, col.Clip(process, longestProcess))
}

// Purge forgets the processes that have ended.
func Purge(ctx context.Context, s *store.Store) error {
	return s.Purge(ctx, "health_boards", "process", `expires_at < `+s.SQL.Now)
}

// Alarms lists the topics whose alarm is raised.
func Alarms(ctx context.Context, s *store.Store) ([]string, error) {
	return query.Values[string](ctx, s.Reader, `SELECT topic FROM health_alarms`)
}

// SetAlarm raises or lowers one. Of several processes that do the same, it has changed for one.
func SetAlarm(ctx context.Context, s *store.Store, topic string, raised bool) (changed bool, err error) {
	statement := `DELETE FROM health_alarms WHERE topic = ?`
	if raised {
		statement = `INSERT INTO health_alarms (topic) VALUES (?)`
	}
	err = s.Write(ctx, func(tx *store.Tx) error {
		rows, err := tx.Affect(ctx, statement, col.Clip(topic, longestTopic))
		if changed = rows > 0; dialect.IsDuplicate(err) {
			return nil
		}
		return err
	})
	return changed && err == nil, err
}

// DataSpace measures the disk of the data folder.
func DataSpace(s *store.Store) (disk.Space, error) { return disk.Of(s.Config.Dir) }
