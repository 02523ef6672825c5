package played

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// counts reports whether a finished game belongs in ratings and players' statistics.
func (g Game) counts() bool {
	return g.Rated && g.Result != "" && !g.Annulled && !g.Held && g.Players[0] != g.Players[1]
}

// played reports whether a finished game was decided over the board, as the statistics views have it.
func (g Game) played() bool { return g.Result != "" && g.End != "forfeit" && g.moveCount() > 0 }

// moveCount leaves out an opening that the hall dealt, so it is 0 unless game.Play.Played.
func (g Game) moveCount() int { return len(g.Moves) - g.Dealt }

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

// Finish moves games from the running to the finished, and rates them in order.
// Every move of the batch waits for it, so its statements are few however many games end.
func Finish(ctx context.Context, tx *store.Tx, room string, games []Game) ([]RatingChange, error) {
	if len(games) == 0 {
		return nil, nil
	}
	kinds, err := kindsOf(ctx, tx, games)
	if err != nil {
		return nil, err
	}
	stored, err := insertGames(ctx, tx, room, games, kinds)
	if err != nil {
		return nil, err
	}
	var records, activity [][]any
	for _, game := range stored {
		records = append(records, []any{game.id, strings.Join(game.Moves, " "), EncodeActions(game.Actions...)})
		for _, id := range game.Players {
			if day := tx.Store.Day(game.Ended); kinds[id] == users.Member && game.played() {
				activity = append(activity, []any{day, id}, []any{day[:len("2006-01")], id})
			}
		}
	}
	if err := tx.InsertRows(ctx, "game_records (game_id, moves, actions)", records, ""); err != nil {
		return nil, err
	}
	if err := tx.InsertRows(ctx, "activity (period, account_id)", activity, tx.SQL.Upsert("period, account_id")); err != nil {
		return nil, err
	}
	if err := holdFarmed(ctx, tx, stored); err != nil {
		return nil, err
	}
	var held []RatingChange
	for _, game := range stored {
		if game.Held {
			held = append(held, RatingChange{Game: game.Code, Held: true})
		}
	}
	changes, err := rate(ctx, tx, slices.DeleteFunc(stored, func(game storedGame) bool { return !game.counts() }))
	return append(changes, held...), err
}

func kindsOf(ctx context.Context, tx *store.Tx, games []Game) (map[int64]users.Kind, error) {
	var players []int64
	for _, game := range games {
		players = append(players, game.Players[:]...)
	}
	kinds := map[int64]users.Kind{}
	return kinds, query.InChunks(players, func(list string, ids []any) error {
		return query.Into(ctx, tx, kinds, `SELECT id, kind FROM accounts WHERE id IN `+list, ids...)
	})
}

// insertGames returns the games that are new: a game has one result, however often it is reported.
func insertGames(ctx context.Context, tx *store.Tx, room string, games []Game, kinds map[int64]users.Kind) ([]storedGame, error) {
	s := tx.Store
	rows, codes, stored := make([][]any, len(games)), make([]string, len(games)), make([]storedGame, len(games))
	for i, game := range games {
		codes[i], stored[i] = game.Code, storedGame{Game: game, month: rating.MonthOf(game.Ended, s.Config.Zone).String()}
		withProgram := slices.ContainsFunc(game.Players[:], func(id int64) bool { return kinds[id] == users.Bot || kinds[id] == users.Computer })
		rows[i] = append(settingsOf(room, game), col.Millis(game.Ended), game.End, game.Result, game.Black, !game.NoColours, game.moveCount(),
			withProgram, s.Day(game.Ended), s.UTCOffset(game.Ended), stored[i].month, game.Days, game.Quick, int(2*game.Counts[0]), int(2*game.Counts[1]))
	}
	err := tx.InsertRows(ctx, `games (`+settingsColumns+`,
		ended_at, ending, result, black, settled, move_count, with_program, ended_day, utc_offset, ladder_month, days, quick_moves,
		black_halves, white_halves)`, rows, tx.SQL.Upsert("code"))
	if err != nil {
		return nil, err
	}
	fresh := map[string]int64{}
	err = query.InChunks(codes, func(list string, args []any) error {
		if err := tx.Exec(ctx, `DELETE FROM running_games WHERE code IN `+list, args...); err != nil {
			return err
		}
		return query.Into(ctx, tx, fresh, `SELECT code, id FROM games WHERE code IN `+list+`
			AND (SELECT game_id FROM game_records WHERE game_id = games.id) IS NULL`, args...)
	})
	for i := range stored {
		stored[i].id = fresh[stored[i].Code]
		delete(fresh, stored[i].Code)
	}
	return slices.DeleteFunc(stored, func(game storedGame) bool { return game.id == 0 }), err
}
