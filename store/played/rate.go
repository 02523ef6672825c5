package played

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
)

func rate(ctx context.Context, tx *store.Tx, games []storedGame) ([]RatingChange, error) {
	if len(games) == 0 {
		return nil, nil
	}
	var players []int64
	since := games[0].month
	for _, game := range games {
		players, since = append(players, game.Players[:]...), min(since, game.month)
	}
	slices.Sort(players)
	l, err := ledger.Open(ctx, tx, slices.Compact(players), since)
	if err != nil {
		return nil, err
	}
	var changes []RatingChange
	var results [][]any
	for _, game := range games {
		changes = append(changes, rateGame(l, game)...)
		results = append(results, resultsOf(game)...)
	}
	if err := tx.InsertRows(ctx, resultsTable, results, ""); err != nil {
		return nil, err
	}
	return changes, l.Save(ctx)
}

// rateGame applies a game to each ladder that it moves.
func rateGame(l *ledger.Ledger, game storedGame) []RatingChange {
	var changes []RatingChange
	why := ledger.Cause{Game: game.id, Month: game.month, At: game.Ended}
	for _, ladder := range game.Class.Moved(game.Official) {
		rows := rowsOf(l, game, ladder)
		gain := rating.Gain(rows[0].Rating, rows[1].Rating, game.Score(0))
		for player, points := range [2]int{gain, -gain} {
			row := rows[player]
			changes = append(changes, RatingChange{Game: game.Code, Account: row.Account, Ladder: ladder, Before: row.Rating, After: row.Rating + points})
			row.Games[game.Score(player)]++
			l.Move(row, points, why)
		}
	}
	return changes
}

func rowsOf(l *ledger.Ledger, game storedGame, ladder string) [2]*ledger.Row {
	key := ledger.LadderIn(ladder, game.month)
	return [2]*ledger.Row{l.Row(ledger.Key{Account: game.Players[0], LadderKey: key}), l.Row(ledger.Key{Account: game.Players[1], LadderKey: key})}
}

const resultsTable = "results (account_id, game_id, opponent_id, half_points, unfinished, in_event, variant, ladder_month, ended_at, family)"

func resultsOf(game storedGame) [][]any {
	rows := make([][]any, 2)
	for player, id := range game.Players {
		score := game.Score(player)
		rows[player] = []any{
			id, game.id, game.Players[1-player], int(score), score == rating.Loss && game.End == "abandon",
			game.Event != 0, game.Spec.Game, game.month, col.Millis(game.Ended), game.Class.Family,
		}
	}
	return rows
}
