package contests

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// EntryDisqualified is the state of a player whom a moderator has struck from the hall's events.
const EntryDisqualified EntryState = "disqualified"

// ActDisqualified is the log's line for that.
const ActDisqualified = "disqualified"

// Uncorrected returns the events, but for those that had ended by a time, in which a disqualified
// player still has a place, a board to play, or points from a game.
func Uncorrected(ctx context.Context, s *store.Store, account int64, since time.Time) ([]Event, error) {
	return query.All(ctx, s.Reader, eventFields, eventQuery+`WHERE e.status <> 'cancelled' AND (e.ended_at = 0 OR e.ended_at >= ?) AND e.id IN (
		SELECT n.event_id FROM event_entries n JOIN events v ON v.id = n.event_id WHERE n.account_id = ? AND (
			n.state <> 'disqualified' AND (n.place > 0 OR v.ended_at = 0)
			OR EXISTS (SELECT 1 FROM event_pairings p WHERE p.event_id = n.event_id
				AND (p.first_id = n.account_id AND p.outcome IN ('1-0', '1/2') OR p.second_id = n.account_id AND p.outcome IN ('0-1', '1/2'))))
		UNION SELECT event_id FROM league_fixtures WHERE home_id = ? AND outcome IN ('1-0', '1/2', '')
		UNION SELECT event_id FROM league_fixtures WHERE away_id = ? AND outcome IN ('0-1', '1/2', '')
	) ORDER BY e.id`, col.Millis(since), account, account, account)
}

// tellOfDisqualification tells those whose table has changed. The players of a live
// tournament see that in its room, where so many notices would hold up their moves.
func tellOfDisqualification(ctx context.Context, tx *store.Tx, event, account int64) error {
	e, err := readEvent(ctx, tx, event)
	if err != nil || e.Status == Scheduled || e.InRoom() && e.Format != TeamLeague {
		return err
	}
	n := bell.Notice{Kind: "event.corrected", Key: fmt.Sprint("standings:", event), From: account, Link: e.Path(), Args: bell.Args{"name": e.Name}}
	return tellEach(ctx, tx, n, `SELECT account_id FROM event_entries WHERE event_id = ? AND (place > 0 OR state = 'entered') AND account_id <> ?
		UNION SELECT account_id FROM league_players WHERE event_id = ? AND account_id <> ?`, event, account, event, account)
}
