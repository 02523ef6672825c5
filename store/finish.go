package store

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rating"
)

// counts reports whether a finished game belongs in ratings and players' statistics.
func (g Game) counts() bool {
	return g.Rated && g.Result != "" && !g.Annulled && g.Players[0] != g.Players[1]
}

// played reports whether a finished game was decided over the board, as the statistics views have it.
func (g Game) played() bool { return g.Result != "" && g.End != "forfeit" && len(g.Moves) > 0 }

// Score returns what a player (0 for the opener) got from a game that has a result.
func (g Game) Score(player int) rating.Score {
	switch {
	case g.Result == "draw":
		return rating.Draw
	case (g.Result == "black") == (player == g.Black):
		return rating.Win
	}
	return rating.Loss
}

// storedGame is a finished game with what only the store knows of it.
type storedGame struct {
	Game
	id       int64
	revision int
	month    string
}

// finishGames moves games from the running to the finished, and rates them in order.
// Every move of the batch waits for it, so its statements are few however many games end.
func (t *tx) finishGames(ctx context.Context, room string, games []Game) ([]RatingChange, error) {
	if len(games) == 0 {
		return nil, nil
	}
	kinds, err := t.kindsOf(ctx, games)
	if err != nil {
		return nil, err
	}
	stored, err := t.insertGames(ctx, room, games, kinds)
	if err != nil {
		return nil, err
	}
	var records, activity [][]any
	for _, game := range stored {
		records = append(records, []any{game.id, strings.Join(game.Moves, " "), encodeActions(game.Actions...)})
		for _, id := range game.Players {
			if day := t.store.day(game.Ended); kinds[id] == Member && game.played() {
				activity = append(activity, []any{day, id}, []any{day[:len("2006-01")], id})
			}
		}
	}
	if err := t.insertRows(ctx, "game_records (game_id, moves, actions)", records, ""); err != nil {
		return nil, err
	}
	if err := t.insertRows(ctx, "activity (period, account_id)", activity, t.sql.upsert("period, account_id")); err != nil {
		return nil, err
	}
	return t.rate(ctx, slices.DeleteFunc(stored, func(game storedGame) bool { return !game.counts() }))
}

func (t *tx) kindsOf(ctx context.Context, games []Game) (map[int64]Kind, error) {
	var players []int64
	for _, game := range games {
		players = append(players, game.Players[:]...)
	}
	kinds := map[int64]Kind{}
	return kinds, inChunks(players, func(list string, ids []any) error {
		return queryInto(ctx, t, kinds, `SELECT id, kind FROM accounts WHERE id IN `+list, ids...)
	})
}

// insertGames returns the games that are new: a game has one result, however often it is reported.
func (t *tx) insertGames(ctx context.Context, room string, games []Game, kinds map[int64]Kind) ([]storedGame, error) {
	s := t.store
	rows, codes, stored := make([][]any, len(games)), make([]string, len(games)), make([]storedGame, len(games))
	for i, game := range games {
		codes[i], stored[i] = game.Code, storedGame{Game: game, month: rating.MonthOf(game.Ended, s.config.Zone).String()}
		withProgram := slices.ContainsFunc(game.Players[:], func(id int64) bool { return kinds[id] == Bot || kinds[id] == Computer })
		rows[i] = append(settingsOf(room, game), millis(game.Ended), game.End, game.Result, game.Black, !game.NoColours, len(game.Moves),
			withProgram, s.day(game.Ended), s.utcOffset(game.Ended), stored[i].month)
	}
	err := t.insertRows(ctx, `games (`+settingsColumns+`,
		ended_at, ending, result, black, settled, move_count, with_program, ended_day, utc_offset, ladder_month)`, rows, t.sql.upsert("code"))
	if err != nil {
		return nil, err
	}
	fresh := map[string]int64{}
	err = inChunks(codes, func(list string, args []any) error {
		if err := t.exec(ctx, `DELETE FROM running_games WHERE code IN `+list, args...); err != nil {
			return err
		}
		return queryInto(ctx, t, fresh, `SELECT code, id FROM games WHERE code IN `+list+`
			AND (SELECT game_id FROM game_records WHERE game_id = games.id) IS NULL`, args...)
	})
	for i := range stored {
		stored[i].id = fresh[stored[i].Code]
		delete(fresh, stored[i].Code)
	}
	return slices.DeleteFunc(stored, func(game storedGame) bool { return game.id == 0 }), err
}

func (t *tx) rate(ctx context.Context, games []storedGame) ([]RatingChange, error) {
	if len(games) == 0 {
		return nil, nil
	}
	var players []int64
	since := games[0].month
	for _, game := range games {
		players, since = append(players, game.Players[:]...), min(since, game.month)
	}
	slices.Sort(players)
	l, err := t.openLedger(ctx, slices.Compact(players), since)
	if err != nil {
		return nil, err
	}
	var changes []RatingChange
	var results [][]any
	for _, game := range games {
		changes = append(changes, l.rate(game)...)
		results = append(results, resultsOf(game)...)
	}
	if err := t.insertRows(ctx, resultsTable, results, ""); err != nil {
		return nil, err
	}
	return changes, l.save(ctx)
}

// rate applies a game to each ladder that it moves.
func (l *ledger) rate(game storedGame) []RatingChange {
	var changes []RatingChange
	why := cause{game: game.id, month: game.month, at: game.Ended}
	for _, ladder := range game.Class.Moved(game.Official) {
		rows := l.rowsOf(game, ladder)
		gain := rating.Gain(rows[0].rating, rows[1].rating, game.Score(0))
		for player, points := range [2]int{gain, -gain} {
			rows[player].games[game.Score(player)]++
			change := l.move(rows[player], points, why)
			change.Game = game.Code
			changes = append(changes, change)
		}
	}
	return changes
}

func (l *ledger) rowsOf(game storedGame, ladder string) [2]*ratingRow {
	key := ladderIn(ladder, game.month)
	return [2]*ratingRow{l.row(ratingKey{game.Players[0], key}), l.row(ratingKey{game.Players[1], key})}
}

const resultsTable = "results (account_id, game_id, opponent_id, half_points, unfinished, in_event, variant, ladder_month, ended_at, family)"

func resultsOf(game storedGame) [][]any {
	rows := make([][]any, 2)
	for player, id := range game.Players {
		score := game.Score(player)
		rows[player] = []any{
			id, game.id, game.Players[1-player], int(score), score == rating.Loss && game.End == "abandon",
			game.Event != 0, game.Spec.Game, game.month, millis(game.Ended), game.Class.Family,
		}
	}
	return rows
}
