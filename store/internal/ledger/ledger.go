// Package ledger is the one way in which ratings change.
package ledger

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Lock makes this the only transaction that changes ratings. One lock for all
// keeps them right when a player finishes games in several rooms at once, without deadlocks.
func Lock(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `UPDATE counters SET counted = counted + 1 WHERE name = 'ratings'`)
}

// LadderKey names a ladder. Only the monthly one has a month.
type LadderKey struct{ Ladder, Month string }

// LadderIn names a ladder as it is in a month.
func LadderIn(ladder, month string) LadderKey {
	if ladder != rating.Monthly {
		month = ""
	}
	return LadderKey{ladder, month}
}

// Key names one account's rating on one ladder.
type Key struct {
	Account int64
	LadderKey
}

// Row is a row of ratings.
type Row struct {
	Key
	Rating int
	Games  [3]int // by rating.Score
	// Imported says that the rating came from elsewhere, and so counts before any game.
	Imported bool
	listed   bool
}

// Cause is why ratings change: a revision of a game, with game 0 a month's decay, and with no month either a revision of an import.
type Cause struct {
	Game     int64
	Revision int
	Month    string
	At       time.Time
}

// Ledger gathers changes to some accounts' ratings, and writes them in a few statements.
// It is the only writer of rating_changes, ratings and ladder_counts.
type Ledger struct {
	tx       *store.Tx
	listable map[int64]bool
	Stored   map[Key]Row
	changed  map[Key]*Row
	entries  [][]any
}

// Open locks the ratings and loads the accounts', with their monthly ones since a month.
func Open(ctx context.Context, tx *store.Tx, accounts []int64, since string) (*Ledger, error) {
	if err := Lock(ctx, tx); err != nil {
		return nil, err
	}
	l := &Ledger{tx: tx, listable: map[int64]bool{}, Stored: map[Key]Row{}, changed: map[Key]*Row{}}
	return l, query.InChunks(accounts, func(list string, ids []any) error {
		return query.Each(ctx, tx, l.load, `SELECT a.id, a.kind = 'member' AND a.deleted_at = 0 AND a.banned_until = 0 AND a.school_group = 0,
			COALESCE(r.ladder, ''), COALESCE(r.ladder_month, ''), COALESCE(r.rating, 0),
			COALESCE(r.lost, 0), COALESCE(r.drawn, 0), COALESCE(r.won, 0), COALESCE(r.listed, 0), COALESCE(r.imported, 0)
			FROM accounts a LEFT JOIN ratings r ON r.account_id = a.id AND (r.ladder_month = '' OR r.ladder_month >= ?)
			WHERE a.id IN `+list, append([]any{since}, ids...)...)
	})
}

func (l *Ledger) load(row query.Row) error {
	var r Row
	var listable bool
	err := row.Scan(&r.Account, &listable, &r.Ladder, &r.Month, &r.Rating,
		&r.Games[rating.Loss], &r.Games[rating.Draw], &r.Games[rating.Win], &r.listed, &r.Imported)
	l.listable[r.Account] = listable
	if r.Ladder != "" {
		l.Stored[r.Key] = r
	}
	return err
}

// Row returns a rating for changing.
func (l *Ledger) Row(key Key) *Row {
	if l.changed[key] == nil {
		row, ok := l.Stored[key]
		if !ok {
			row = Row{Key: key, Rating: rating.Start}
		}
		l.changed[key] = &row
	}
	return l.changed[key]
}

// Move changes a rating, and notes why.
func (l *Ledger) Move(row *Row, points int, why Cause) {
	l.entries = append(l.entries, []any{
		why.Game, why.Revision, why.Month, row.Account, row.Ladder, row.Rating, row.Rating + points, col.Millis(why.At), l.tx.Store.UTCOffset(why.At),
	})
	row.Rating += points
}

// Save writes what has been gathered.
func (l *Ledger) Save(ctx context.Context) error {
	type step struct {
		LadderKey
		rating int
	}
	moved := map[step]int{}
	var ratings, counts [][]any
	for _, row := range slices.SortedFunc(maps.Values(l.changed), func(a, b *Row) int { return cmp.Compare(a.Account, b.Account) }) {
		if old := l.Stored[row.Key]; old.listed {
			moved[step{old.LadderKey, old.Rating}]--
		}
		// A rating whose games were all annulled is unearned again.
		listed := l.listable[row.Account] && (row.Games != [3]int{} || row.Imported)
		if listed {
			moved[step{row.LadderKey, row.Rating}]++
		}
		ratings = append(ratings, []any{
			row.Account, row.Ladder, row.Month, row.Rating, row.Games[rating.Win], row.Games[rating.Draw], row.Games[rating.Loss], listed, row.Imported,
		})
	}
	for at, players := range moved {
		if players != 0 {
			counts = append(counts, []any{at.Ladder, at.Month, at.rating, players})
		}
	}
	t := l.tx
	if err := t.InsertRows(ctx, `rating_changes (game_id, revision, ladder_month, account_id, ladder,
		rating_before, rating_after, created_at, utc_offset)`, l.entries, ""); err != nil {
		return err
	}
	if err := t.InsertRows(ctx, "ratings (account_id, ladder, ladder_month, rating, won, drawn, lost, listed, imported)", ratings,
		t.SQL.Upsert("account_id, ladder, ladder_month", "rating", "won", "drawn", "lost", "listed", "imported")); err != nil {
		return err
	}
	return t.InsertRows(ctx, "ladder_counts (ladder, ladder_month, rating, players)", counts,
		t.SQL.OnConflict("ladder, ladder_month, rating")+"players = players + "+t.SQL.Proposed("players"))
}

// Relist shows or hides an account on the ladders, after its ban or deletion has changed.
func Relist(ctx context.Context, tx *store.Tx, account int64) error {
	l, err := Open(ctx, tx, []int64{account}, "")
	if err != nil {
		return err
	}
	for key := range l.Stored {
		l.Row(key)
	}
	return l.Save(ctx)
}
