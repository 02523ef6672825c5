package contests

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Team is a team of one league. Numbers count from 1.
type Team struct {
	Number  int
	Name    string
	Captain int64
}

// TeamPlayer is a place on a team's roster.
type TeamPlayer struct {
	Account int64
	Team    int
	Nick    string
	Country string
}

// Match is a meeting of two teams. Numbers count from 1 through the season.
type Match struct {
	Number, Round int
	Teams         [2]int // the home team first
	Due           time.Time
	Proposed      time.Time // a later deadline, which awaits the other captain
	ProposedBy    int       // a team
}

// FixtureKey names one game of a league. Its numbers count from 1.
type FixtureKey struct {
	League int64 `json:"league"`
	Match  int   `json:"match"`
	Board  int   `json:"board"`
	Game   int   `json:"number"`
}

// Fixture is one game of one board. Arrays of two have the home side first.
type Fixture struct {
	FixtureKey
	Players [2]int64 // 0 until the captain names one
	Nicks   [2]string
	Code    string  // the game's, once begun
	Outcome string  // from the home side; empty while pending
	Waiting [2]bool // at its table, for the game to begin
}

// League is a season, whole. Matches and fixtures are only ever appended or changed in place.
type League struct {
	Event
	Teams    []Team
	Players  []TeamPlayer // each roster in its order
	Matches  []Match
	Fixtures []Fixture // by match, board and game
	Shown    []Act     // within ChangeLeague, the log's lines that have put a player on a board
	Invited  []int64   // in an invitational
	// Appointments has the boards for which a time was ever proposed.
	Appointments []Appointment
	Journal
}

// FindLeague returns a league, or ErrNotFound. With match 0 it has the whole season;
// with any other number, only that match and its fixtures, if there is one.
func FindLeague(ctx context.Context, s *store.Store, id int64, match int) (*League, error) {
	return readLeague(ctx, s.Reader, id, match)
}

func readLeague(ctx context.Context, q query.Querier, id int64, match int) (*League, error) {
	event, err := readEvent(ctx, q, id)
	if err != nil {
		return nil, err
	}
	if event.Format != TeamLeague {
		return nil, store.ErrNotFound
	}
	l := &League{Event: event}
	if l.Invited, err = readInvited(ctx, q, event); err != nil {
		return nil, err
	}
	if l.Teams, err = query.All(ctx, q, func(t *Team) []any { return []any{&t.Number, &t.Name, &t.Captain} },
		`SELECT team_no, name, captain_id FROM league_teams WHERE event_id = ? ORDER BY team_no`, id); err != nil {
		return nil, err
	}
	if l.Players, err = query.All(ctx, q, func(p *TeamPlayer) []any { return []any{&p.Account, &p.Team, &p.Nick, &p.Country} },
		`SELECT p.account_id, p.team_no, a.nick, a.country FROM league_players p JOIN accounts a ON a.id = p.account_id
		WHERE p.event_id = ? ORDER BY p.roster_no`, id); err != nil {
		return nil, err
	}
	which, args := `event_id = ?`, []any{id}
	if match != 0 {
		which, args = which+` AND match_no = ?`, append(args, match)
	}
	if l.Matches, err = query.All(ctx, q, func(m *Match) []any {
		return []any{&m.Number, &m.Round, &m.Teams[0], &m.Teams[1], col.AsTime(&m.Due), col.AsTime(&m.Proposed), &m.ProposedBy}
	}, `SELECT match_no, round_no, home_no, away_no, due_at, proposed_at, proposed_by FROM league_matches
		WHERE `+which+` ORDER BY match_no`, args...); err != nil {
		return nil, err
	}
	if l.Appointments, err = readAppointments(ctx, q, which, args); err != nil {
		return nil, err
	}
	l.Fixtures, err = query.All(ctx, q, func(f *Fixture) []any {
		return []any{&f.League, &f.Match, &f.Board, &f.Game, &f.Players[0], &f.Players[1], &f.Nicks[0], &f.Nicks[1], &f.Code, &f.Outcome, &f.Waiting[0], &f.Waiting[1]}
	}, `SELECT event_id, match_no, board, game_no, home_id, away_id, COALESCE(home.nick, ''), COALESCE(away.nick, ''),
		game_code, outcome, home_waits, away_waits
		FROM league_fixtures LEFT JOIN accounts home ON home.id = home_id LEFT JOIN accounts away ON away.id = away_id
		WHERE `+which+` ORDER BY match_no, board, game_no`, args...)
	return l, err
}

// RunningLeaguesOf returns the leagues under way in which an account is on a roster or is the arbiter.
func RunningLeaguesOf(ctx context.Context, s *store.Store, account int64) ([]int64, error) {
	return query.Values[int64](ctx, s.Reader, `SELECT id FROM events WHERE status = 'running' AND format = 'league'
		AND (arbiter_id = ? OR id IN (SELECT event_id FROM league_players WHERE account_id = ?)) ORDER BY id LIMIT 50`, account, account)
}
