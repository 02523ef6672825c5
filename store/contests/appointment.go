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

// Appointment is when a board of a league's match is to be played.
type Appointment struct {
	Match, Board int
	Agreed       time.Time
	Proposed     time.Time // a time that awaits the other captain
	ProposedBy   int       // a team
}

func readAppointments(ctx context.Context, q query.Querier, which string, args []any) ([]Appointment, error) {
	return query.All(ctx, q, func(a *Appointment) []any {
		return []any{&a.Match, &a.Board, col.AsTime(&a.Agreed), col.AsTime(&a.Proposed), &a.ProposedBy}
	}, `SELECT match_no, board, agreed_at, proposed_at, proposed_by FROM league_appointments WHERE `+which+` ORDER BY match_no, board`, args...)
}

func saveAppointments(ctx context.Context, tx *store.Tx, before []Appointment, l *League) error {
	for i, a := range l.Appointments {
		var old Appointment
		if i < len(before) {
			old = before[i]
		}
		if a == old {
			continue
		}
		if err := tx.InsertRows(ctx, "league_appointments (event_id, match_no, board, agreed_at, proposed_at, proposed_by)",
			[][]any{{l.ID, a.Match, a.Board, col.Millis(a.Agreed), col.Millis(a.Proposed), a.ProposedBy}},
			tx.SQL.Upsert("event_id, match_no, board", "agreed_at", "proposed_at", "proposed_by")); err != nil {
			return err
		}
		if err := tellOfAppointment(ctx, tx, l, old, a); err != nil {
			return err
		}
	}
	return nil
}

func (e Event) boardNotice(kind string, match, board int, at time.Time) bell.Notice {
	n := e.matchNotice(kind, match, at)
	n.Key, n.Args = fmt.Sprint(n.Key, "/", board), bell.Args{"name": e.Name, "board": fmt.Sprint(board), "starts_at": bell.Time(at)}
	return n
}

// The queries for the players of a board, and for the captains of a match but one team's.
const (
	boardPlayers = `SELECT p.account_id FROM league_fixtures f JOIN league_players p ON p.event_id = f.event_id AND p.account_id IN (f.home_id, f.away_id)
		WHERE f.event_id = ? AND f.match_no = ? AND f.board = ? AND f.game_code = '' AND f.outcome = '' GROUP BY p.account_id`
	otherCaptains = `SELECT t.captain_id FROM league_matches m JOIN league_teams t ON t.event_id = m.event_id AND t.team_no IN (m.home_no, m.away_no)
		WHERE m.event_id = ? AND m.match_no = ? AND t.team_no <> ? AND t.captain_id > 0`
)

func tellOfAppointment(ctx context.Context, tx *store.Tx, l *League, old, a Appointment) error {
	switch {
	case !a.Agreed.Equal(old.Agreed):
		return tellEach(ctx, tx, l.boardNotice("event.board-agreed", a.Match, a.Board, a.Agreed),
			boardPlayers+` UNION `+otherCaptains, l.ID, a.Match, a.Board, l.ID, a.Match, 0)
	case a.ProposedBy != 0:
		return tellEach(ctx, tx, l.boardNotice("event.board-proposed", a.Match, a.Board, a.Proposed), otherCaptains, l.ID, a.Match, a.ProposedBy)
	}
	return nil
}
