package contests

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// How long before an event's start, and before a match's deadline, the players are reminded.
const (
	startWarning    = 30 * time.Minute
	deadlineWarning = 24 * time.Hour
)

func soonKey(event int64) string { return fmt.Sprint("event-soon:", event) }

// Remind tells players of the events that start soon, and of their league games whose time is
// running out. Several processes may call it at once.
func Remind(ctx context.Context, s *store.Store) error {
	return errors.Join(remindOfStarts(ctx, s), remindOfRounds(ctx, s), remindOfBoards(ctx, s), remindOfDeadlines(ctx, s), remindOfKnockouts(ctx, s),
		remindOfQualifiers(ctx, s))
}

func remindOfStarts(ctx context.Context, s *store.Store) error {
	events, err := query.All(ctx, s.Reader, eventFields, eventQuery+`WHERE status IN ('scheduled', 'open') AND starts_at > ? AND starts_at <= ?`,
		col.Millis(s.Now()), col.Millis(s.Now().Add(startWarning)))
	for _, e := range events {
		n := e.notice("event.soon")
		n.Key, n.Expires, n.Urgent = soonKey(e.ID), e.Starts, true
		err = errors.Join(err, bell.RemindOnce(ctx, s, n.Key, e.Starts, func(tx *store.Tx) error { return tellPlayers(ctx, tx, e.ID, n, 0) }))
	}
	return err
}

func remindOfDeadlines(ctx context.Context, s *store.Store) error {
	type closing struct {
		Event
		match int
		due   time.Time
	}
	matches, err := query.All(ctx, s.Reader, func(c *closing) []any { return []any{&c.ID, &c.Name, &c.Format, &c.match, col.AsTime(&c.due)} },
		`SELECT e.id, e.name, e.format, m.match_no, m.due_at FROM events e JOIN league_matches m ON m.event_id = e.id
		WHERE e.status = 'running' AND m.due_at > ? AND m.due_at <= ?`, col.Millis(s.Now()), col.Millis(s.Now().Add(deadlineWarning)))
	for _, c := range matches {
		const unplayed = ` FROM league_fixtures WHERE event_id = ? AND match_no = ? AND game_code = '' AND outcome = ''`
		n := c.matchNotice("event.due", c.match, c.due)
		err = errors.Join(err, bell.RemindOnce(ctx, s, n.Key, c.due, func(tx *store.Tx) error {
			return tellEach(ctx, tx, n, `SELECT home_id`+unplayed+` UNION SELECT away_id`+unplayed, c.ID, c.match, c.ID, c.match)
		}))
	}
	return err
}
