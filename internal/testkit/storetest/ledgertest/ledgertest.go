// Package ledgertest audits the ratings in a hall's database. It does not
// import store, so that the store's own tests can use it too.
package ledgertest

import (
	"database/sql"
	"testing"
)

// faults has, for each thing that must not be, the rows that show it.
var faults = map[string]string{
	"ratings are not the sum of their changes": `ratings r WHERE r.rating <> 1200 + (SELECT SUM(rating_after - rating_before)
		FROM rating_changes c WHERE c.account_id = r.account_id AND c.ladder = r.ladder AND r.ladder_month IN ('', c.ladder_month))`,
	"uncorrected games lack exactly one change for each player": `games g WHERE revision = 0
		AND 2 * (rated = 1 AND result <> '' AND opener_id <> other_id AND id NOT IN (SELECT game_id FROM short_games WHERE held = 1))
		<> (SELECT COUNT(*) FROM rating_changes c
			WHERE c.game_id = g.id AND c.ladder = CASE WHEN g.days > 0 THEN g.ladder WHEN g.official = 1 THEN 'tournament' ELSE 'overall' END)`,
	"counts differ from their ladder": `ladder_counts c WHERE c.players <> (SELECT COUNT(*) FROM ratings r
		WHERE r.ladder = c.ladder AND r.ladder_month = c.ladder_month AND r.rating = c.rating AND r.listed = 1)`,
	"listed ratings are not counted": `ratings r WHERE r.listed = 1 AND NOT EXISTS (SELECT 1 FROM ladder_counts c
		WHERE r.ladder = c.ladder AND r.ladder_month = c.ladder_month AND r.rating = c.rating)`,
}

// Check holds the ledger against the games, and the tables derived from it against the ledger.
func Check(t testing.TB, db *sql.DB) {
	t.Helper()
	for fault, rows := range faults {
		var count int
		if err := db.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM `+rows).Scan(&count); err != nil {
			t.Fatal(err)
		}
		if count > 0 {
			t.Errorf("%d %s", count, fault)
		}
	}
}
