package contests

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// RealNames maps the nicknames of an event's players to their names, for the adults who have agreed to that.
func RealNames(ctx context.Context, s *store.Store, event int64) (map[string]string, error) {
	names := map[string]string{}
	return names, query.Into(ctx, s.Reader, names, `SELECT a.nick, p.full_name FROM (
			SELECT account_id FROM event_entries WHERE event_id = ? UNION SELECT account_id FROM league_players WHERE event_id = ?
		) field JOIN accounts a ON a.id = field.account_id JOIN profiles p ON p.account_id = a.id
		WHERE p.name_in_exports = 1 AND p.full_name <> '' AND a.child = 0 AND a.school_group = 0 AND a.banned_until = 0`, event, event)
}
