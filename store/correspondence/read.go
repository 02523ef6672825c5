package correspondence

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

// Summary is a game without its actions.
type Summary struct {
	played.Game
	ID        int64
	Step      int64
	MoveCount int
	Turn      int64 // the account that must decide; 0 once the game is over
	DrawBy    int64 // the account whose offer of a draw is open, or 0
	Timing

	due   int64
	clock roomTime
}

// Timing is what leave and outages change of a running game.
type Timing struct {
	Deadline   time.Time
	LeaveUntil [2]time.Time // the end of each player's latest leave, which may be past
}

// Opponent returns the player who is not the account.
func (g Summary) Opponent(account int64) (id int64, nick string) {
	if g.Players[0] == account {
		return g.Players[1], g.Nicks[1]
	}
	return g.Players[0], g.Nicks[0]
}

// TurnNick names the player who must decide.
func (g Summary) TurnNick() string {
	if player := slices.Index(g.Players[:], g.Turn); player >= 0 {
		return g.Nicks[player]
	}
	return ""
}

// summaryColumns go with Summary.fields, for the games g joined by withRoom.
const (
	summaryColumns = `g.id, g.code, g.room, g.variant, g.opening, g.options, g.days, g.rated, g.family, g.ladder, g.private,
	g.event_id, g.official, g.opener_id, g.other_id, g.started_at, g.ended_at, g.step, g.move_count, g.turn_id, g.draw_by, g.due,
	COALESCE((SELECT nick FROM accounts WHERE id = g.opener_id), ''), COALESCE((SELECT nick FROM accounts WHERE id = g.other_id), ''),
	(SELECT ends_at FROM correspondence_leave WHERE account_id = g.opener_id), (SELECT ends_at FROM correspondence_leave WHERE account_id = g.other_id),
	r.alive_at, r.downtime`
	withRoom = ` LEFT JOIN correspondence_rooms r ON r.room = g.room`
)

func (g *Summary) fields() []any {
	return append([]any{
		&g.ID, &g.Code, &g.Room, &g.Spec.Game, &g.Opening, &g.Options, &g.Days, &g.Rated, &g.Class.Family, &g.Class.Ladder, &g.Private,
		&g.Event, &g.Official, &g.Players[0], &g.Players[1], col.AsTime(&g.Started), col.AsTime(&g.Ended), &g.Step, &g.MoveCount, &g.Turn, &g.DrawBy, &g.due,
		&g.Nicks[0], &g.Nicks[1], col.AsTime(&g.LeaveUntil[0]), col.AsTime(&g.LeaveUntil[1]),
	}, g.clock.fields()...)
}

// complete works out what no column holds.
func (g *Summary) complete(now time.Time) {
	g.Table = played.FirstTableByDays + int(g.ID)
	if g.Ended.IsZero() {
		g.Deadline = g.clock.real(g.due, now)
	}
}

// List returns an account's running games: first those at its turn, and each kind by deadline.
func List(ctx context.Context, s *store.Store, account int64) ([]Summary, error) {
	return list(ctx, s.Reader, account, s.Now(), s.SQL.ThenJoin)
}

func list(ctx context.Context, q query.Querier, account int64, now time.Time, thenJoin string) ([]Summary, error) {
	games, err := query.All(ctx, q, (*Summary).fields,
		`SELECT `+summaryColumns+` FROM (`+runningOf+`) mine`+thenJoin+`correspondence_games g ON g.id = mine.id`+withRoom, account, account)
	for i := range games {
		games[i].complete(now)
	}
	theirs := func(g Summary) int {
		if g.Turn == account {
			return 0
		}
		return 1
	}
	slices.SortFunc(games, func(a, b Summary) int {
		return cmp.Or(theirs(a)-theirs(b), a.Deadline.Compare(b.Deadline), cmp.Compare(a.ID, b.ID))
	})
	return games, err
}

// Game is a game with its actions, and all else that anybody who has its code may see.
type Game struct {
	Summary
	NoTakebacks, ShowFouls bool
	Tag                    string
}

// Find returns a game that is running or has lately ended, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, code string) (Game, error) {
	whole, err := find(ctx, s, s.Reader, code)
	return whole.Game, err
}

// Whole is a game with what only its home room may know.
type Whole struct {
	Game
	State string
	Notes [2]string
	Chat  []ChatLine
}

// Load is Find for the home room.
func Load(ctx context.Context, s *store.Store, code string) (Whole, error) {
	whole, err := find(ctx, s, s.HallReader, code)
	if err == nil {
		whole.Chat, err = chatOf(ctx, s.HallReader, whole.ID)
	}
	return whole, err
}

func find(ctx context.Context, s *store.Store, q query.Querier, code string) (Whole, error) {
	g, err := query.One(ctx, q, func(g *Whole) []any {
		return append(g.fields(), &g.NoTakebacks, &g.ShowFouls, &g.Tag, &g.State, played.ScanActions(&g.Actions), &g.Notes[0], &g.Notes[1])
	}, `SELECT `+summaryColumns+`, g.no_takebacks, g.show_fouls, g.tag, g.state, g.actions, g.opener_notes, g.other_notes
		FROM correspondence_games g`+withRoom+` WHERE g.code = ?`, col.Clip(code, 64))
	if err == nil && !g.Ended.IsZero() {
		var finished played.Game
		finished, err = played.FindFinished(ctx, s, g.Code) // which has any correction
		finished.Room, finished.Private, finished.Rated = g.Room, g.Private, g.Rated
		g.Summary.Game = finished
	}
	g.complete(s.Now())
	return g, err
}
