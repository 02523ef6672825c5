package contests

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Query chooses a page of events.
type Query struct {
	Leagues  bool // else tournaments
	Finished bool // latest first; else those under way or to come, soonest first
	store.Span
}

// List lists tournaments or leagues. Cancelled ones are left out.
func List(ctx context.Context, s *store.Store, q Query) ([]Event, error) {
	which := `status IN ('scheduled', 'open', 'running') ORDER BY starts_at, id`
	if q.Finished {
		which = `status = 'finished' ORDER BY starts_at DESC, id DESC`
	}
	return query.All(ctx, s.Reader, eventFields, eventQuery+`WHERE (format = 'league') = ? AND `+which+q.SQL(), q.Leagues)
}

// Participation is one player's part in an event.
type Participation struct {
	Event
	Place  int // 0 until a tournament is over, and in a league
	Points float64
	Team   int // in a league
}

// Participations lists the events that an account has played in or is entered for, latest first.
func Participations(ctx context.Context, s *store.Store, account int64, span store.Span) ([]Participation, error) {
	return query.All(ctx, s.Reader, func(p *Participation) []any {
		return append(eventFields(&p.Event), &p.Place, &p.Points, &p.Team)
	}, eventSelect+`, part.place, part.half_points * 0.5, part.team_no FROM (
			SELECT event_id, place, half_points, 0 AS team_no, state FROM event_entries WHERE account_id = ?
			UNION ALL SELECT event_id, 0, 0, team_no, 'league' FROM league_players WHERE account_id = ?
		) part JOIN events e ON e.id = part.event_id
		WHERE e.status <> 'cancelled' AND (part.place > 0 OR part.team_no > 0 OR part.state = 'entered' AND e.ended_at = 0)
		ORDER BY e.starts_at DESC, e.id DESC`+span.SQL(), account, account)
}
