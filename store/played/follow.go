package played

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Contested is a running live game that is rated or part of an event.
type Contested struct {
	Code, Room string
	game.Spec
	Players [2]int64
	LogFrom int64 // none of its lines comes earlier in its room's log
}

// AllContested returns those of every room.
func AllContested(ctx context.Context, s *store.Store) ([]Contested, error) {
	return query.All(ctx, s.Reader, func(c *Contested) []any {
		return []any{&c.Code, &c.Room, &c.Game, &c.Opening, &c.Options, &c.Players[0], &c.Players[1], &c.LogFrom}
	}, `SELECT code, room, variant, opening, options, opener_id, other_id, log_from FROM running_games WHERE rated = 1 OR event_id <> 0`)
}

// FollowLog visits the lines of a room's log in order, from a number on. A line that is stored later has a higher one.
func FollowLog(ctx context.Context, s *store.Store, room string, from int64, visit func(seq int64, code string, line game.Line)) error {
	return query.Each(ctx, s.Reader, func(row query.Row) error {
		var seq int64
		var code, text string
		err := row.Scan(&seq, &code, &text)
		for _, line := range decodeActions(text) {
			visit(seq, code, line)
		}
		return err
	}, `SELECT seq, game_code, action FROM action_log WHERE room = ? AND seq >= ? ORDER BY seq`, room, from)
}
