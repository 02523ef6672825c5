// Package analyses keeps what members have worked out on an analysis board.
package analyses

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// The limits.
const (
	LongestName = 100
	MostBytes   = 2 << 20 // of one tree
	MostEach    = 1000    // analyses of one member
	BytesEach   = 32 << 20
)

// The refusals of Save.
var (
	ErrChanged = errors.New("the analysis has been saved from somewhere else meanwhile")
	ErrFull    = errors.New("the member has no room for more analyses")
)

// Analysis is a tree of variations with a name.
type Analysis struct {
	Account int64
	Key     string // among its account's
	Game    string
	Name    string
	// Revision counts its saves.
	Revision int64
	Tree     string // JSON; left out of lists

	// Filled in by reads.
	Stamps  Stamps // left out of lists
	Link    string // empty while it is private
	Barred  bool   // from sharing
	Changed time.Time
}

const columns = `n.account_id, n.own_key, n.variant, n.name, n.revision, n.link, n.barred, n.changed_at`

func listed(a *Analysis) []any {
	return []any{&a.Account, &a.Key, &a.Game, &a.Name, &a.Revision, &a.Link, &a.Barred, col.AsTime(&a.Changed)}
}

func whole(a *Analysis) []any { return append(listed(a), intoStamps(&a.Stamps), &a.Tree) }

// Of returns a member's analyses, the last changed first, and their number.
func Of(ctx context.Context, s *store.Store, account int64, span store.Span) (page []Analysis, total int, err error) {
	var where query.Conditions
	where.Add(`n.account_id = ?`, account)
	return query.Page(ctx, s.Reader, listed, columns, `analyses n`, where, `n.changed_at DESC, n.id DESC`+span.SQL())
}

// Find returns one of a member's analyses, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, account int64, key string) (Analysis, error) {
	return query.One(ctx, s.Reader, whole, `SELECT `+columns+`, n.stamps, n.tree FROM analyses n WHERE n.account_id = ? AND n.own_key = ?`, account, key)
}

// Save stores a tree that was made from a.Revision, as the next one, under a stamp. From revision 0 it adds
// the analysis, with its Name. It refuses with ErrChanged, ErrFull, or ErrNotFound once that is deleted.
func Save(ctx context.Context, s *store.Store, a Analysis, stamp string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if _, err := users.Lock(ctx, tx, a.Account); err != nil { // one save of a member's at a time
			return err
		}
		var revision, before int64
		stamps := Stamps{}
		_, err := query.One(ctx, tx, func(*struct{}) []any { return []any{&revision, &before, intoStamps(&stamps)} },
			`SELECT revision, bytes, stamps FROM analyses WHERE account_id = ? AND own_key = ?`, a.Account, a.Key)
		if err != nil && (a.Revision > 0 || !errors.Is(err, store.ErrNotFound)) {
			return err
		}
		if revision != a.Revision {
			return ErrChanged
		}
		if err := checkRoom(ctx, tx, a, before); err != nil {
			return err
		}
		now, stamped := col.Millis(s.Now()), stamps.with(stamp, revision+1)
		if revision == 0 {
			return tx.Exec(ctx, `INSERT INTO analyses (account_id, own_key, variant, name, revision, stamps, bytes, created_at, changed_at, tree)
				VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?)`, a.Account, a.Key, a.Game, col.Clip(a.Name, LongestName), stamped, len(a.Tree), now, now, a.Tree)
		}
		return tx.AffectOne(ctx, `UPDATE analyses SET variant = ?, revision = ?, stamps = ?, bytes = ?, changed_at = ?, tree = ?
			WHERE account_id = ? AND own_key = ?`, a.Game, revision+1, stamped, len(a.Tree), now, a.Tree, a.Account, a.Key)
	})
}

func checkRoom(ctx context.Context, tx *store.Tx, a Analysis, before int64) error {
	var count, bytes int64
	_, err := query.One(ctx, tx, func(*struct{}) []any { return []any{&count, &bytes} },
		`SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM analyses WHERE account_id = ?`, a.Account)
	return query.RefuseIf(a.Revision == 0 && count >= MostEach || bytes-before+int64(len(a.Tree)) > BytesEach, ErrFull, err)
}

// Rename changes a name. It makes no new revision, and so disturbs no board that has the analysis open.
func Rename(ctx context.Context, s *store.Store, account int64, key, name string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		return tx.AffectOne(ctx, `UPDATE analyses SET name = ? WHERE account_id = ? AND own_key = ?`, col.Clip(name, LongestName), account, key)
	})
}

// Delete removes an analysis, if it is still there.
func Delete(ctx context.Context, s *store.Store, account int64, key string) error {
	return s.Exec(ctx, `DELETE FROM analyses WHERE account_id = ? AND own_key = ?`, account, key)
}
