package contests

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrDecided says that a game by days ended, or was ruled on, before an arbiter's ruling came.
var ErrDecided = errors.New("the game is decided already")

// GamesByDays is what a change to an event does to its correspondence games. It is stored in
// the change's own transaction, so a pairing has exactly one game whenever the hall is killed.
type GamesByDays struct {
	Begun  []correspondence.New
	Halted []correspondence.Halt // left alone if they are decided
	Ruled  []correspondence.Halt // the change fails with ErrDecided if they are
}

func (g GamesByDays) write(ctx context.Context, tx *store.Tx) error {
	for _, game := range g.Begun {
		if err := correspondence.Begin(ctx, tx, game); err != nil {
			return err
		}
	}
	for _, halt := range g.Halted {
		if _, err := correspondence.SubmitHalt(ctx, tx, halt); err != nil {
			return err
		}
	}
	for _, halt := range g.Ruled {
		if submitted, err := correspondence.SubmitHalt(ctx, tx, halt); !submitted {
			return query.RefuseIf(err == nil, ErrDecided, err)
		}
	}
	return nil
}

// EventsByDays returns a room's events by days that are running, or due to begin.
func EventsByDays(ctx context.Context, s *store.Store, room string) ([]Event, error) {
	now := col.Millis(s.Now())
	return query.All(ctx, s.Reader, func(e *Event) []any { return []any{&e.ID, &e.Format, &e.Status} },
		`SELECT id, format, status FROM events WHERE days > 0 AND room = ? AND (status = 'running'
		OR status = 'scheduled' AND format <> 'league' AND (starts_at <= ? OR next_round_at > 0)) ORDER BY id`, room, now)
}

// Ending is how a game has ended.
type Ending struct {
	Code, End string
	Result    string // black, white or draw; empty if it was aborted
	Black     int    // the opener is 0
}

// Endings returns the games of an event that have ended, but whose outcomes it has yet to take.
func Endings(ctx context.Context, s *store.Store, event int64) ([]Ending, error) {
	const pending = ` WHERE event_id = ? AND outcome = '' AND game_code <> ''`
	return query.All(ctx, s.Reader, func(e *Ending) []any { return []any{&e.Code, &e.End, &e.Result, &e.Black} },
		`SELECT g.code, g.ending, g.result, g.black FROM (SELECT game_code FROM event_pairings`+pending+`
		UNION ALL SELECT game_code FROM league_fixtures`+pending+`) p`+s.SQL.ThenJoin+`games g ON g.code = p.game_code WHERE g.ended_at <> 0`, event, event)
}
