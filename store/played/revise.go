package played

import (
	"context"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
)

// SetAnnulled annuls a finished game, which returns its points and takes it out of the
// players' statistics, or reinstates it. It returns ErrNotFound for any other code.
func SetAnnulled(ctx context.Context, s *store.Store, by int64, code string, annulled bool, reason string) error {
	deed := audit.Deed{Actor: by, Action: "reinstate", Detail: reason}
	if annulled {
		deed.Action = "annul"
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		return Revise(ctx, tx, code, deed, func(game *Game) { game.Annulled = annulled })
	})
}

// Revise changes a finished game, and appends the difference that makes to the ledger.
// Later games are not rated again: their points were won against the ratings as they stood.
func Revise(ctx context.Context, tx *store.Tx, code string, deed audit.Deed, change func(*Game)) error {
	if err := ledger.Lock(ctx, tx); err != nil {
		return err
	}
	old, err := query.One(ctx, tx, storedFields, `SELECT `+storedColumns+` FROM games g WHERE g.code = ?`, col.Clip(code, 64))
	if err != nil {
		return err
	}
	game := old
	if change(&game.Game); game.Result == old.Result && game.Annulled == old.Annulled && game.Held == old.Held {
		return nil
	}
	game.revision++
	if err := tx.Exec(ctx, `UPDATE games SET result = ?, ending = ?, annulled = ?, revision = ? WHERE id = ?`,
		game.Result, game.End, game.Annulled, game.revision, game.id); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM game_reviews WHERE game_id = ? AND result <> ?`, game.id, game.Result); err != nil {
		return err
	}
	if game.Held != old.Held {
		if err := tx.Exec(ctx, `UPDATE short_games SET held = ? WHERE game_id = ?`, game.Held, game.id); err != nil {
			return err
		}
	}
	if err := tellPlayers(ctx, tx, game.Game, newsOf(old.Game, game.Game, deed), deed.Account); err != nil {
		return err
	}
	deed.Subject = game.Code
	if err := audit.Record(ctx, tx, deed); err != nil || !old.counts() && !game.counts() {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM results WHERE account_id IN (?, ?) AND game_id = ?`, game.Players[0], game.Players[1], game.id); err != nil {
		return err
	}
	if game.counts() {
		if err := tx.InsertRows(ctx, resultsTable, resultsOf(game), ""); err != nil {
			return err
		}
	}
	tx.Notify(store.NoticeAccount, game.Players[0])
	tx.Notify(store.NoticeAccount, game.Players[1])
	return rateAgain(ctx, tx, old, game)
}

func rateAgain(ctx context.Context, tx *store.Tx, old, game storedGame) error {
	earlier, err := netChanges(ctx, tx, old)
	if err != nil {
		return err
	}
	l, err := ledger.Open(ctx, tx, game.Players[:], game.month)
	if err != nil {
		return err
	}
	why := ledger.Cause{Game: game.id, Revision: game.revision, Month: game.month, At: tx.Store.Now()}
	for _, ladder := range game.Class.Moved(game.Official) {
		rows := rowsOf(l, game, ladder)
		// A game that never had a result is rated from today's ratings.
		before, given := [2]int{rows[0].Rating, rows[1].Rating}, [2]int{}
		for _, change := range earlier {
			for player, id := range game.Players {
				if change.Ladder == ladder && change.Account == id {
					before[player], given[player] = change.Before, change.After-change.Before
				}
			}
		}
		for player, row := range rows {
			due := 0
			if old.counts() {
				row.Games[old.Score(player)]--
			}
			if game.counts() {
				row.Games[game.Score(player)]++
				due = rating.Gain(before[player], before[1-player], game.Score(player))
			}
			l.Move(row, due-given[player], why)
		}
	}
	return l.Save(ctx)
}
