package contests

import (
	"context"
	"errors"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// remindOfQualifiers asks a qualifier's players to sign up for the knockout that it seeds: once while it
// runs, and again at its end. Only its own organiser or the hall may call on them so.
func remindOfQualifiers(ctx context.Context, s *store.Store) error {
	type seeded struct {
		Event
		stage Status // of the qualifier
	}
	knockouts, err := query.All(ctx, s.Reader, func(k *seeded) []any {
		return []any{&k.ID, &k.Name, col.AsTime(&k.Starts), &k.Qualifier, &k.Invitational, &k.stage}
	}, `SELECT e.id, e.name, e.starts_at, q.id, e.invitational, q.status FROM events e JOIN events q ON q.id = e.qualifier_id
		WHERE e.status IN ('scheduled', 'open') AND q.status IN ('running', 'finished') AND (e.organiser_id = q.organiser_id OR e.endorsed = 1)`)
	for _, k := range knockouts {
		n := k.notice("event.qualifier")
		topic := fmt.Sprint(n.Kind, "/", k.ID, "/", k.Qualifier, "/", k.stage)
		err = errors.Join(err, bell.RemindOnce(ctx, s, topic, k.Starts.Add(staleNews), func(tx *store.Tx) error {
			return tellEach(ctx, tx, n, `SELECT account_id FROM event_entries WHERE event_id = ? AND state IN ('entered', 'withdrawn', 'absent')
				AND (state = 'entered' OR place > 0) AND account_id NOT IN (SELECT account_id FROM event_entries WHERE event_id = ?)
				AND (? OR account_id IN (SELECT account_id FROM event_invitations WHERE event_id = ?))`, k.Qualifier, k.ID, !k.Invitational, k.ID)
		}))
	}
	return err
}

// latestQualifier lets a weekly knockout follow a weekly qualifier: it gives the last event
// to start before the knockout that has its qualifier's name and organiser.
func latestQualifier(ctx context.Context, tx *store.Tx, e Event) (int64, error) {
	if e.Qualifier == 0 {
		return 0, nil
	}
	id, err := query.Value[int64](ctx, tx, `SELECT n.id FROM events q JOIN events n ON n.organiser_id = q.organiser_id AND n.name = q.name AND n.format = q.format
		WHERE q.id = ? AND n.starts_at > q.starts_at AND n.starts_at < ? AND n.status <> 'cancelled' AND n.qualifier_id <> q.id
		ORDER BY n.starts_at DESC LIMIT 1`, e.Qualifier, col.Millis(e.Starts))
	if errors.Is(err, store.ErrNotFound) {
		return e.Qualifier, nil
	}
	return id, err
}
