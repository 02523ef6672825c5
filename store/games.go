package store

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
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
	Private  bool         // at a table by invitation, so RunningGames leaves it out; not kept once it is over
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

	// Filled in by reads.
	Nicks    [2]string
	Annulled bool
	Changes  []RatingChange // the net effect on each ladder, corrections included; filled in by Store.Game
}

// SetPlayed takes a finished game's moves and colours from its play.
func (g *Game) SetPlayed(play *game.Play) {
	black, settled := play.Colours()
	g.Moves, g.Black, g.NoColours = play.Moves, int(black), !settled
}

// RatingChange is one finished game's effect on one ladder.
type RatingChange struct {
	Game          string
	Account       int64
	Ladder        string
	Before, After int
}

// settingsColumns are those that running and finished games share; settingsOf gives their values.
const settingsColumns = `code, room, table_no, variant, opening, options, base_ms, increment_ms, rated, official,
	family, ladder, event_id, opener_id, other_id, started_at`

func settingsOf(room string, g Game) []any {
	return []any{
		g.Code, room, g.Table, g.Game, g.Opening, g.Options, g.Base().Milliseconds(), g.PerTurn().Milliseconds(), g.Rated, g.Official,
		g.Class.Family, g.Class.Ladder, g.Event, g.Players[0], g.Players[1], millis(g.Started),
	}
}

// runningColumns go with runningFields, and gameColumns with gameFields, for a table under the name g.
const (
	runningColumns = `g.code, g.room, g.table_no, g.variant, g.opening, g.options, g.base_ms, g.increment_ms, g.rated, g.official,
	g.family, g.ladder, g.event_id, g.opener_id, g.other_id, g.started_at,
	COALESCE((SELECT nick FROM accounts WHERE id = g.opener_id), ''), COALESCE((SELECT nick FROM accounts WHERE id = g.other_id), '')`
	gameColumns = runningColumns + `, g.ended_at, g.ending, g.result, g.black, g.settled = 0, g.annulled,
	(SELECT moves FROM game_records WHERE game_id = g.id)`
)

func runningFields(g *Game) []any {
	return []any{
		&g.Code, &g.Room, &g.Table, &g.Game, &g.Opening, &g.Options, asCount(&g.Minutes, time.Minute), asCount(&g.Increment, time.Second),
		&g.Rated, &g.Official,
		&g.Class.Family, &g.Class.Ladder, &g.Event, &g.Players[0], &g.Players[1], asTime(&g.Started), &g.Nicks[0], &g.Nicks[1],
	}
}

// gameFields reads a finished game with its moves, but not its actions.
func gameFields(g *Game) []any {
	return append(runningFields(g), asTime(&g.Ended), &g.End, &g.Result, &g.Black, &g.NoColours, &g.Annulled, textScanner(func(text string) error {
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

func runningGames(ctx context.Context, q querier, where string, args ...any) ([]Game, error) {
	return queryAll(ctx, q, func(g *Game) []any { return append(runningFields(g), &g.Private) },
		`SELECT `+runningColumns+`, g.private FROM running_games g WHERE `+where+` ORDER BY g.started_at, g.code`, args...)
}

// Game returns a finished or running game with its actions, or ErrNotFound. A running one has no Ended.
func (s *Store) Game(ctx context.Context, code string) (Game, error) {
	code = clip(code, 64)
	running, err := runningGames(ctx, s.db, `g.code = ?`, code)
	if err != nil {
		return Game{}, err
	}
	if err := readLog(ctx, s.db, running); err != nil {
		return Game{}, err
	}
	// Asked last, because the game may have ended meanwhile.
	game, err := s.FinishedGame(ctx, code)
	if errors.Is(err, ErrNotFound) && len(running) == 1 {
		return running[0], nil
	}
	return game, err
}

// FinishedGame is Game for a caller that has no use for a running one.
func (s *Store) FinishedGame(ctx context.Context, code string) (Game, error) {
	game, err := queryOne(ctx, s.db, func(g *storedGame) []any {
		return append(storedFields(g), textScanner(func(text string) error {
			g.Actions = decodeActions(text)
			return nil
		}))
	}, `SELECT `+storedColumns+`, r.actions FROM games g JOIN game_records r ON r.game_id = g.id WHERE g.code = ?`, clip(code, 64))
	if err != nil {
		return Game{}, err
	}
	game.Changes, err = netChanges(ctx, s.db, game)
	return game.Game, err
}

// netChanges returns the ratings before a game, and after it as if its corrections had come at once.
func netChanges(ctx context.Context, q querier, game storedGame) ([]RatingChange, error) {
	return queryAll(ctx, q, func(c *RatingChange) []any {
		c.Game = game.Code
		return []any{&c.Account, &c.Ladder, &c.Before, &c.After}
	}, `SELECT account_id, ladder, rating_before, rating_before + (SELECT SUM(c.rating_after - c.rating_before)
			FROM rating_changes c WHERE c.game_id = ? AND c.account_id + 0 = o.account_id AND c.ladder = o.ladder)
		FROM rating_changes o WHERE game_id = ? AND revision = (SELECT MIN(revision) FROM rating_changes WHERE game_id = ?)
		ORDER BY id`, game.id, game.id, game.id)
}

// RunningGames returns up to limit public games in play, without their actions: rated ones first, then the newest.
func (s *Store) RunningGames(ctx context.Context, limit int) ([]Game, error) {
	return queryAll(ctx, s.db, runningFields, `SELECT `+runningColumns+`
		FROM (SELECT * FROM running_games WHERE private = 0 ORDER BY rated DESC, started_at DESC LIMIT ?) g ORDER BY g.rated DESC, g.started_at DESC`, limit)
}
