package played

import (
	"context"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Strongest returns the code of the public rated game in these rooms whose players' ratings
// on its ladder add up highest, or ErrNotFound. Of equals it takes the one that began first. An unlisted event's are not public.
func Strongest(ctx context.Context, s *store.Store, rooms []string) (string, error) {
	list, args := query.In(rooms)
	ratingOf := func(column string) string {
		return `COALESCE((SELECT rating FROM ratings WHERE account_id = g.` + column + ` AND ladder = g.ladder AND ladder_month = ''), ?)`
	}
	return query.Value[string](ctx, s.Reader, `SELECT g.code FROM running_games g WHERE g.rated = 1 AND g.private = 0 AND g.room IN `+list+`
		AND NOT EXISTS (SELECT 1 FROM events e WHERE e.id = g.event_id AND e.unlisted = 1)
		ORDER BY `+ratingOf("opener_id")+` + `+ratingOf("other_id")+` DESC, g.started_at, g.code LIMIT 1`, append(args, rating.Start, rating.Start)...)
}
