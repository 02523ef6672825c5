package contests

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Query chooses a page of events.
type Query struct {
	Leagues   bool // else tournaments
	Finished  bool // latest first; else those under way or to come, soonest first
	CalledOff bool // among those to come, also the cancelled ones that somebody was waiting for
	// Reader also sees the unlisted events that are their own. It is 0 for the public.
	Reader int64
	store.Span
}

// List returns tournaments or leagues. An official one that nobody came to is left out.
func List(ctx context.Context, s *store.Store, q Query) ([]Event, error) {
	which, order, args := `status IN ('scheduled', 'open', 'running')`, `starts_at, id`, append([]any{q.Leagues}, readerArgs(q.Reader)...)
	switch {
	case q.Finished:
		which, order = `status = 'finished' OR status = 'cancelled' AND (slot_id = 0 OR `+wanted+`)`, `ended_at DESC, id DESC`
	case q.CalledOff:
		which, args = which+` OR status = 'cancelled' AND starts_at > ? AND `+wanted, append(args, col.Millis(s.Now()))
	}
	return query.All(ctx, s.Reader, eventFields, eventQuery+`WHERE (format = 'league') = ? AND `+listedFor+` AND (`+which+`) ORDER BY `+order+q.SQL(), args...)
}

// Participation is one player's part in an event.
type Participation struct {
	Event
	Place  int // 0 until a tournament is over, and in a league
	Points float64
	Team   int // in a league
}

// Participations lists the events that an account has played in or is entered for, latest first,
// as the public may see them.
func Participations(ctx context.Context, s *store.Store, account int64, span store.Span) ([]Participation, error) {
	return ParticipationsFor(ctx, s, 0, account, span)
}

// ParticipationsFor is Participations with the unlisted events that are a reader's own.
func ParticipationsFor(ctx context.Context, s *store.Store, reader, account int64, span store.Span) ([]Participation, error) {
	return query.All(ctx, s.Reader, func(p *Participation) []any {
		return append(eventFields(&p.Event), &p.Place, &p.Points, &p.Team)
	}, eventSelect+`, part.place, part.half_points * 0.5, part.team_no FROM (
			SELECT event_id, place, half_points, 0 AS team_no, state FROM event_entries WHERE account_id = ?
			UNION ALL SELECT event_id, 0, 0, team_no, 'league' FROM league_players WHERE account_id = ?
		) part JOIN events e ON e.id = part.event_id
		WHERE (part.place > 0 OR part.team_no > 0 OR part.state = 'entered' AND e.status <> 'finished') AND `+listedFor+`
		ORDER BY e.starts_at DESC, e.id DESC`+span.SQL(), append([]any{account, account}, readerArgs(reader)...)...)
}
