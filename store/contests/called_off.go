package contests

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

const (
	// hallNick is the reserved name under which the hall writes.
	hallNick = "Herna"
	// staleNews is how long after an event was called off a letter is still worth sending.
	staleNews = 24 * time.Hour

	// Conditions on an event, as e.
	wanted = `(EXISTS (SELECT 1 FROM event_entries n WHERE n.event_id = e.id AND n.state IN ('applied', 'entered') AND n.account_id <> e.organiser_id)
		OR EXISTS (SELECT 1 FROM league_players p WHERE p.event_id = e.id AND p.account_id <> e.organiser_id))`
	untold = `NOT EXISTS (SELECT 1 FROM event_log l WHERE l.event_id = e.id AND l.action = 'told')`
)

// Wording writes the letter about a cancelled event in a language.
type Wording func(e Event, language string) (subject, body string)

// TellCalledOff sends a letter to each who was waiting for an event that has been
// cancelled, in whatever way. Several processes may call it at once.
func TellCalledOff(ctx context.Context, s *store.Store, word Wording) error {
	events, err := query.All(ctx, s.Reader, eventFields,
		eventQuery+`WHERE status = 'cancelled' AND ended_at > ? AND `+wanted+` AND `+untold, col.Millis(s.Now().Add(-staleNews)))
	if err != nil || len(events) == 0 {
		return err
	}
	hall, err := users.ComputerNamed(ctx, s, hallNick)
	for i := 0; err == nil && i < len(events); i++ {
		err = s.Write(ctx, func(tx *store.Tx) error { return tell(ctx, tx, hall.ID, events[i], word) })
	}
	return err
}

func tell(ctx context.Context, tx *store.Tx, hall int64, e Event, word Wording) error {
	if err := lockEvent(ctx, tx, e.ID); err != nil {
		return err
	}
	if due, err := query.Exists(ctx, tx, `SELECT 1 FROM events e WHERE id = ? AND `+untold, e.ID); !due {
		return err
	}
	languages := map[int64]string{}
	if err := query.Into(ctx, tx, languages, `SELECT a.id, a.language FROM accounts a JOIN (
			SELECT account_id FROM event_entries WHERE event_id = ? AND state IN ('applied', 'entered')
			UNION SELECT account_id FROM league_players WHERE event_id = ?
		) part ON part.account_id = a.id WHERE a.deleted_at = 0`, e.ID, e.ID); err != nil {
		return err
	}
	for account, language := range languages {
		subject, body := word(e, language)
		if err := social.Announce(ctx, tx, hall, account, subject, body); err != nil {
			return err
		}
	}
	if err := tellOfCancellation(ctx, tx, e); err != nil {
		return err
	}
	journal := Journal{Acts: []Act{{Action: "told", At: tx.Store.Now()}}}
	return journal.Write(e.ID)(ctx, tx)
}
