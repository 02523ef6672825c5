package stats

import (
	"context"
	"fmt"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

// Year is the report on a calendar year. Its figures are those of the views.
type Year struct {
	Total            Period
	Months           []Period
	Winners          []Winner
	Busiest, Streaks []Count
	Endings, Fouls   []Count
	Openings         []Opening
	Choices          []Chosen
	Thinking         []Pace
	Undigested       int // games whose moves, choices and fouls are not counted yet
}

// Period is a month, or the year.
type Period struct {
	Month                                        string
	Games, RatedGames, ActivePlayers, NewMembers int
}

// Winner is a player or a team in an event's first place.
type Winner struct {
	Event                 int64
	Name, Day, Nick, Team string
	Official              bool
}

// Count is a figure of something that has a name.
type Count struct {
	Name  string
	Count int
}

// Opening is how an opening rule fared.
type Opening struct {
	Game, Opening              string
	Games, Black, White, Draws int
}

// Chosen is how often a side was taken at one point of an opening, and how often the chooser won.
type Chosen struct {
	Game, Opening, Choice  string
	AfterMoves, Times, Won int
}

// Pace is the time that the moves of a game's live play took.
type Pace struct {
	Game   string
	Moves  int
	MeanMS float64
}

// FirstYear is that of the hall's first game, or else this one.
func FirstYear(ctx context.Context, s *store.Store) (int, error) {
	day, err := query.Value[string](ctx, s.Reader, `SELECT COALESCE(MIN(ended_day), ?) FROM games`, s.Day(s.Now()))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(day[:min(len(day), 4)])
}

// ReadYear returns the report on a year.
func ReadYear(ctx context.Context, s *store.Store, year int) (y Year, err error) {
	// A connection of its own, since a large hall's year takes longer than a page's query may.
	db, _, err := dbconn.OpenBulk(s.Config.Place())
	if err != nil {
		return y, err
	}
	defer db.Close()
	r := &yearReader{ctx: ctx, db: db, bounds: []any{fmt.Sprintf("%04d-", year), fmt.Sprintf("%04d-99", year)}}
	const (
		inYear = ` day BETWEEN ? AND ? `
		// Those whom the ladders leave out are not named here either.
		topTen = ` JOIN accounts a ON a.id = r.player_id WHERE a.kind = 'member' AND a.banned_until = 0 AND a.deleted_at = 0 AND r.n > 0
			ORDER BY r.n DESC, a.nick LIMIT 10`
	)
	count := func(c *Count) []any { return []any{&c.Name, &c.Count} }

	y.Months = part(r, func(p *Period) []any {
		return []any{&p.Month, &p.Games, &p.RatedGames, &p.ActivePlayers, &p.NewMembers}
	},
		`SELECT month, games, rated_games, active_players, new_members FROM stats_monthly WHERE month BETWEEN ? AND ? ORDER BY month`)
	y.Winners = part(r, func(w *Winner) []any { return []any{&w.Event, &w.Name, &w.Day, &w.Nick, &w.Team, &w.Official} },
		`SELECT event_id, event, day, COALESCE(nick, ''), COALESCE(team, ''), official FROM stats_standings
		WHERE winner = 1 AND`+inYear+`ORDER BY day, event_id, nick, team`)
	y.Busiest = part(r, count, `SELECT a.nick, r.n FROM (SELECT player_id, COUNT(*) AS n FROM stats_results WHERE played = 1 AND`+inYear+`GROUP BY player_id) r`+topTen)
	y.Streaks = part(r, count, `SELECT a.nick, r.n FROM (SELECT player_id, MAX(streak) AS n FROM stats_results WHERE`+inYear+`GROUP BY player_id) r`+topTen)
	y.Endings = part(r, count, `SELECT ending, COUNT(*) FROM stats_games WHERE played = 1 AND annulled = 0 AND`+inYear+`GROUP BY ending ORDER BY 2 DESC, 1`)
	y.Fouls = part(r, count, `SELECT foul, COUNT(*) FROM stats_games WHERE foul IS NOT NULL AND annulled = 0 AND`+inYear+`GROUP BY foul ORDER BY 2 DESC, 1`)
	y.Openings = part(r, func(o *Opening) []any { return []any{&o.Game, &o.Opening, &o.Games, &o.Black, &o.White, &o.Draws} },
		`SELECT game, opening, SUM(games), SUM(black_wins), SUM(white_wins), SUM(draws) FROM stats_openings_daily
		WHERE`+inYear+`GROUP BY game, opening ORDER BY 3 DESC, 1, 2`)
	y.Choices = part(r, func(c *Chosen) []any { return []any{&c.Game, &c.Opening, &c.AfterMoves, &c.Choice, &c.Times, &c.Won} },
		`SELECT game, opening, after_moves, choice, COUNT(*), SUM(outcome = 'won') FROM stats_opening_choices
		WHERE kind = 'choose' AND player_id IS NOT NULL AND`+inYear+`GROUP BY game, opening, after_moves, choice ORDER BY 1, 2, 3, 4`)
	y.Thinking = part(r, func(p *Pace) []any { return []any{&p.Game, &p.Moves, &p.MeanMS} },
		`SELECT game, COUNT(*), AVG(thinking_ms) FROM stats_moves WHERE clock_ms IS NOT NULL AND`+inYear+`GROUP BY game ORDER BY 2 DESC, 1`)
	if r.err != nil {
		return y, r.err
	}
	for _, month := range y.Months {
		y.Total.Games += month.Games
		y.Total.RatedGames += month.RatedGames
		y.Total.NewMembers += month.NewMembers
	}
	if y.Total.ActivePlayers, err = query.Value[int](ctx, db, `SELECT COUNT(DISTINCT account_id) FROM activity WHERE period BETWEEN ? AND ?`, r.bounds...); err != nil {
		return y, err
	}
	y.Undigested, err = query.Value[int](ctx, db, `SELECT COUNT(*) FROM games g LEFT JOIN game_digests d ON d.game_id = g.id
		WHERE d.game_id IS NULL AND g.ended_day BETWEEN ? AND ?`, r.bounds...)
	return y, err
}

// yearReader stops at its first error.
type yearReader struct {
	ctx    context.Context
	db     query.Querier
	bounds []any
	err    error
}

func part[T any](r *yearReader, fields func(*T) []any, statement string) (rows []T) {
	if r.err == nil {
		rows, r.err = query.All(r.ctx, r.db, fields, statement, r.bounds...)
	}
	return rows
}
