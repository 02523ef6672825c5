// Package played keeps games, running and finished, rates them, and sums up a player's.
package played

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Game is a stored game. Arrays of two have the opener first.
type Game struct {
	Code  string // random, chosen by the referee; the game's page is /games/{Code}
	Room  string
	Table int
	game.Spec
	game.TimeControl
	Rated    bool
	Class    rating.Class // where, if so
	Official bool         // moves the tournament rating in place of the overall one
	Event    int64        // 0 outside tournaments and leagues
	Private  bool         // at a table by invitation, so Running leaves it out; not kept once it is over
	Players  [2]int64
	Started  time.Time
	Actions  []game.Line

	// Set once the game is over.
	Ended  time.Time
	End    string
	Result string   // black, white, draw, or empty if aborted
	Black  int      // which player held Black at the end
	Moves  []string // as finally played, after take-backs
	// NoColours says that it ended before the last swap, so Result and Black only name the winner.
	NoColours bool
	Dealt     int        // as in game.Play; not read back
	Counts    [2]float64 // Black's and White's score, if it ended by game.Count; not read back
	Quick     int        // its module's game.Lengths.Quick; not read back

	// Filled in by reads.
	Nicks    [2]string
	Annulled bool
	Held     bool           // its points wait for a moderator, since it looks like farming
	Changes  []RatingChange // the net effect on each ladder, corrections included; filled in by Find
}

// SetPlayed takes a finished game's moves and colours from its play.
func (g *Game) SetPlayed(play *game.Play) {
	black, settled := play.Colours()
	g.Moves, g.Black, g.NoColours = play.Moves, int(black), !settled
	g.Dealt = play.Dealt
	copy(g.Counts[:], play.View().Score)
}

// RatingChange is one finished game's effect on one ladder.
type RatingChange struct {
	Game          string
	Account       int64
	Ladder        string
	Before, After int
	Held          bool // Finish has moved no rating, and only Game is set
}

// settingsColumns are those that running and finished games share; settingsOf gives their values.
const settingsColumns = `code, room, table_no, variant, opening, options, base_ms, increment_ms, periods, period_s, rated, official,
	family, ladder, event_id, opener_id, other_id, started_at`

func settingsOf(room string, g Game) []any {
	return []any{
		g.Code, room, g.Table, g.Game, g.Opening, g.Options, g.Base().Milliseconds(), g.PerTurn().Milliseconds(), g.Periods, g.Period, g.Rated, g.Official,
		g.Class.Family, g.Class.Ladder, g.Event, g.Players[0], g.Players[1], col.Millis(g.Started),
	}
}

// runningColumns go with runningFields, and gameColumns with gameFields, for a table under the name g.
const (
	runningColumns = `g.code, g.room, g.table_no, g.variant, g.opening, g.options, g.base_ms, g.increment_ms, g.periods, g.period_s, g.rated, g.official,
	g.family, g.ladder, g.event_id, g.opener_id, g.other_id, g.started_at,
	COALESCE((SELECT nick FROM accounts WHERE id = g.opener_id), ''), COALESCE((SELECT nick FROM accounts WHERE id = g.other_id), '')`
	gameColumns = runningColumns + `, g.ended_at, g.ending, g.result, g.black, g.settled = 0, g.annulled, g.days,
	COALESCE((SELECT held FROM short_games WHERE game_id = g.id), 0),
	(SELECT moves FROM game_records WHERE game_id = g.id)`
)

func runningFields(g *Game) []any {
	return []any{
		&g.Code, &g.Room, &g.Table, &g.Game, &g.Opening, &g.Options, col.AsCount(&g.Minutes, time.Minute), col.AsCount(&g.Increment, time.Second),
		&g.Periods, &g.Period, &g.Rated, &g.Official,
		&g.Class.Family, &g.Class.Ladder, &g.Event, &g.Players[0], &g.Players[1], col.AsTime(&g.Started), &g.Nicks[0], &g.Nicks[1],
	}
}

// gameFields reads a finished game with its moves, but not its actions.
func gameFields(g *Game) []any {
	return append(runningFields(g), col.AsTime(&g.Ended), &g.End, &g.Result, &g.Black, &g.NoColours, &g.Annulled, &g.Days, &g.Held, col.Text(func(text string) error {
		if text != "" {
			g.Moves = strings.Fields(text)
		}
		return nil
	}))
}

const storedColumns = gameColumns + `, g.id, g.revision, g.ladder_month`

func storedFields(g *storedGame) []any {
	return append(gameFields(&g.Game), &g.id, &g.revision, &g.month)
}

// Find returns a finished or running game with its actions, or ErrNotFound. A running one has no Ended.
func Find(ctx context.Context, s *store.Store, code string) (Game, error) {
	code = col.Clip(code, 64)
	running, err := readRunning(ctx, s.Reader, `g.code = ?`, code)
	if err != nil {
		return Game{}, err
	}
	if err := readLog(ctx, s.Reader, running); err != nil {
		return Game{}, err
	}
	if len(running) == 0 {
		if running, err = readByDays(ctx, s.Reader, code); err != nil {
			return Game{}, err
		}
	}
	// Asked last, because the game may have ended meanwhile.
	game, err := FindFinished(ctx, s, code)
	if errors.Is(err, store.ErrNotFound) && len(running) == 1 {
		return running[0], nil
	}
	return game, err
}

// FindFinished is Game for a caller that has no use for a running one.
func FindFinished(ctx context.Context, s *store.Store, code string) (Game, error) {
	game, err := query.One(ctx, s.Reader, func(g *storedGame) []any {
		return append(storedFields(g), ScanActions(&g.Actions))
	}, `SELECT `+storedColumns+`, r.actions FROM games g JOIN game_records r ON r.game_id = g.id WHERE g.code = ?`, col.Clip(code, 64))
	if err != nil {
		return Game{}, err
	}
	game.Changes, err = netChanges(ctx, s.Reader, game)
	return game.Game, err
}

// netChanges returns the ratings before a game, and after it as if its corrections had come at once.
func netChanges(ctx context.Context, q query.Querier, game storedGame) ([]RatingChange, error) {
	return query.All(ctx, q, func(c *RatingChange) []any {
		c.Game = game.Code
		return []any{&c.Account, &c.Ladder, &c.Before, &c.After}
	}, `SELECT account_id, ladder, rating_before, rating_before + (SELECT SUM(c.rating_after - c.rating_before)
			FROM rating_changes c WHERE c.game_id = ? AND c.account_id + 0 = o.account_id AND c.ladder = o.ladder)
		FROM rating_changes o WHERE game_id = ? AND revision = (SELECT MIN(revision) FROM rating_changes WHERE game_id = ?)
		ORDER BY id`, game.id, game.id, game.id)
}
