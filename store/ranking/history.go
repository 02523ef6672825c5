package ranking

import (
	"context"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Point is a rating just after a change.
type Point struct {
	At     time.Time
	Rating int
}

// change is a line of the ledger.
type change struct {
	at            time.Time
	game          int64 // 0 for decay and imports
	before, after int
	annulled      bool // set on the revisions of a game that is annulled now
}

// History returns an account's ratings on a ladder, oldest first, evenly thinned to at most
// 300 with the first and last kept. For the monthly ladder it covers the current month.
func History(ctx context.Context, s *store.Store, account int64, ladder string) ([]Point, error) {
	const most = 300
	var where query.Conditions
	where.Add(`account_id = ? AND ladder = ?`, account, col.Clip(ladder, 16))
	if ladder == rating.Monthly {
		where.Add(`created_at >= ? AND ladder_month = ?`, col.Millis(s.Month().Begins(s.Config.Zone)), s.Month().String())
	}
	changes, err := query.All(ctx, s.Reader, func(c *change) []any { return []any{col.AsTime(&c.at), &c.game, &c.before, &c.after, &c.annulled} },
		`SELECT created_at, game_id, rating_before, rating_after,
			CASE WHEN revision > 0 THEN EXISTS (SELECT 1 FROM games g WHERE g.id = c.game_id AND g.annulled = 1) ELSE 0 END
		FROM rating_changes c`+where.SQL()+` ORDER BY id`, where.Args...)
	points := course(changes)
	if len(points) <= most {
		return points, err
	}
	for i := range most {
		points[i] = points[i*(len(points)-1)/(most-1)]
	}
	return points[:most], nil
}

// course tells the ledger as if each game had had its present result at once, and an annulled one had not been played.
func course(changes []change) []Point {
	if len(changes) == 0 {
		return nil
	}
	var merged []change
	placeOf := map[int64]int{}
	for _, c := range changes {
		if at, revised := placeOf[c.game]; revised && c.game != 0 {
			merged[at].after += c.after - c.before
			merged[at].annulled = c.annulled
			continue
		}
		placeOf[c.game], merged = len(merged), append(merged, c)
	}
	var points []Point
	now := changes[0].before
	for _, c := range merged {
		if now += c.after - c.before; !c.annulled {
			points = append(points, Point{c.at, now})
		}
	}
	return points
}
