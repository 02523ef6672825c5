package played

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// readLog fills in the actions of running games of one room, in one pass over its log.
func readLog(ctx context.Context, q query.Querier, games []Game) error {
	if len(games) == 0 {
		return nil
	}
	byCode := map[string]*Game{}
	for i := range games {
		byCode[games[i].Code] = &games[i]
	}
	which, args := `room = ?`, []any{games[0].Room, games[0].Room, games[0].Room}
	if len(games) == 1 {
		which, args = `code = ?`, []any{games[0].Room, games[0].Code, games[0].Code}
	}
	return query.Each(ctx, q, func(row query.Row) error {
		var code, line string
		if err := row.Scan(&code, &line); err != nil || byCode[code] == nil {
			return err
		}
		byCode[code].Actions = append(byCode[code].Actions, decodeActions(line)...)
		return nil
	}, `SELECT game_code, action FROM action_log WHERE room = ?
		AND seq >= (SELECT MIN(log_from) FROM running_games WHERE `+which+`)
		AND game_code IN (SELECT code FROM running_games WHERE `+which+`) ORDER BY seq`, args...)
}

// Start adds running games, whose actions are in their room's log from a number on.
func Start(ctx context.Context, tx *store.Tx, room string, games []Game, logFrom int64) error {
	rows := make([][]any, len(games))
	for i, game := range games {
		rows[i] = append(settingsOf(room, game), game.Private, logFrom)
	}
	return tx.InsertRows(ctx, "running_games ("+settingsColumns+", private, log_from)", rows, tx.SQL.Upsert("code"))
}

// PlaysRated reports whether an account has a rated or event game running in
// any room, and so may have no help from the engine.
func PlaysRated(ctx context.Context, s *store.Store, account int64) (bool, error) {
	games, err := readRunning(ctx, s.Reader, `(g.opener_id = ? OR g.other_id = ?)`, account, account)
	return slices.ContainsFunc(games, func(g Game) bool { return g.Rated || g.Event != 0 }), err
}

func readRunning(ctx context.Context, q query.Querier, where string, args ...any) ([]Game, error) {
	return query.All(ctx, q, func(g *Game) []any { return append(runningFields(g), &g.Private) },
		`SELECT `+runningColumns+`, g.private FROM running_games g WHERE `+where+` ORDER BY g.started_at, g.code`, args...)
}

// FirstTableByDays is added to a correspondence game's id for the number of its table, which no live one reaches.
const FirstTableByDays = 1_000_000

// readByDays returns the running correspondence game with a code, if there is one.
func readByDays(ctx context.Context, q query.Querier, code string) ([]Game, error) {
	return query.All(ctx, q, func(g *Game) []any { return append(runningFields(g), &g.Private, &g.Days, ScanActions(&g.Actions)) },
		`SELECT `+runningColumns+`, g.private, g.days, g.actions FROM (SELECT c.*, id + ? AS table_no, 0 AS base_ms, 0 AS increment_ms, 0 AS periods, 0 AS period_s
			FROM correspondence_games c WHERE code = ? AND ended_at = 0) g`, FirstTableByDays, code)
}

// Running returns up to limit public games in play, without their actions: rated ones first, then the newest.
func Running(ctx context.Context, s *store.Store, limit int) ([]Game, error) {
	return query.All(ctx, s.Reader, runningFields, `SELECT `+runningColumns+`
		FROM (SELECT * FROM running_games WHERE private = 0 ORDER BY rated DESC, started_at DESC LIMIT ?) g ORDER BY g.rated DESC, g.started_at DESC`, limit)
}

// InRoom returns a room's running games with their actions, for its referee.
func InRoom(ctx context.Context, s *store.Store, room string) ([]Game, error) {
	running, err := readRunning(ctx, s.HallReader, `g.room = ?`, room)
	if err != nil {
		return nil, err
	}
	return running, readLog(ctx, s.HallReader, running)
}
