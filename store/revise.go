package store

import (
	"context"

	"github.com/herna-hall/herna/rating"
)

// SetAnnulled annuls a finished game, which returns its points and takes it out of the
// players' statistics, or reinstates it. It returns ErrNotFound for any other code.
func (s *Store) SetAnnulled(ctx context.Context, by int64, code string, annulled bool, reason string) error {
	deed := Deed{Actor: by, Action: "reinstate", Detail: reason}
	if annulled {
		deed.Action = "annul"
	}
	return s.write(ctx, func(tx *tx) error {
		return tx.reviseGame(ctx, code, deed, func(game *Game) { game.Annulled = annulled })
	})
}

// reviseGame changes a finished game, and appends the difference that makes to the ledger.
// Later games are not rated again: their points were won against the ratings as they stood.
func (t *tx) reviseGame(ctx context.Context, code string, deed Deed, change func(*Game)) error {
	if err := t.lockRatings(ctx); err != nil {
		return err
	}
	old, err := queryOne(ctx, t, storedFields, `SELECT `+storedColumns+` FROM games g WHERE g.code = ?`, clip(code, 64))
	if err != nil {
		return err
	}
	game := old
	if change(&game.Game); game.Result == old.Result && game.Annulled == old.Annulled {
		return nil
	}
	game.revision++
	if err := t.exec(ctx, `UPDATE games SET result = ?, ending = ?, annulled = ?, revision = ? WHERE id = ?`,
		game.Result, game.End, game.Annulled, game.revision, game.id); err != nil {
		return err
	}
	deed.Subject = game.Code
	if err := t.audit(ctx, deed); err != nil || !old.counts() && !game.counts() {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM results WHERE account_id IN (?, ?) AND game_id = ?`, game.Players[0], game.Players[1], game.id); err != nil {
		return err
	}
	if game.counts() {
		if err := t.insertRows(ctx, resultsTable, resultsOf(game), ""); err != nil {
			return err
		}
	}
	t.notify(NoticeAccount, game.Players[0], "")
	t.notify(NoticeAccount, game.Players[1], "")
	return t.rateAgain(ctx, old, game)
}

func (t *tx) rateAgain(ctx context.Context, old, game storedGame) error {
	earlier, err := netChanges(ctx, t, old)
	if err != nil {
		return err
	}
	l, err := t.openLedger(ctx, game.Players[:], game.month)
	if err != nil {
		return err
	}
	why := cause{game: game.id, revision: game.revision, month: game.month, at: t.store.now()}
	for _, ladder := range game.Class.Moved(game.Official) {
		rows := l.rowsOf(game, ladder)
		// A game that never had a result is rated from today's ratings.
		before, given := [2]int{rows[0].rating, rows[1].rating}, [2]int{}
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
				row.games[old.Score(player)]--
			}
			if game.counts() {
				row.games[game.Score(player)]++
				due = rating.Gain(before[player], before[1-player], game.Score(player))
			}
			l.move(row, due-given[player], why)
		}
	}
	return l.save(ctx)
}
