package schools

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// PupilsInGame returns those of a running or finished game's players who are pupils.
func PupilsInGame(ctx context.Context, s *store.Store, code string) ([]users.Account, error) {
	code = col.Clip(code, 64)
	return query.All(ctx, s.Reader, users.Fields, `SELECT `+users.Columns+` FROM (
			SELECT opener_id, other_id FROM running_games WHERE code = ?
			UNION SELECT opener_id, other_id FROM correspondence_games WHERE code = ?
			UNION SELECT opener_id, other_id FROM games WHERE code = ?
		) g CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) s
		JOIN accounts a ON a.id = CASE s.side WHEN 0 THEN g.opener_id ELSE g.other_id END WHERE a.school_group + 0 <> 0`, code, code, code)
}
