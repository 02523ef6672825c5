package explorer

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// LongestName is that of a collection, in characters.
const LongestName = 100

// Collection is the games that were loaded under one name.
type Collection struct {
	Name    string
	Games   int
	Created time.Time
}

// Collections lists them, the oldest first.
func Collections(ctx context.Context, s *store.Store) ([]Collection, error) {
	return query.All(ctx, s.Reader, func(c *Collection) []any { return []any{&c.Name, &c.Games, col.AsTime(&c.Created)} },
		`SELECT name, games, created_at FROM collections ORDER BY id`)
}

// CollectedGame gives one with its moves, or ErrNotFound.
func CollectedGame(ctx context.Context, s *store.Store, id int64) (Game, error) {
	return query.One(ctx, s.Reader, func(g *Game) []any { return append(listedFields(g), asMoves(&g.Moves)) },
		`SELECT g.id, `+specColumns+tables[Collected].listed+`, g.moves FROM collected_games g WHERE g.id = ?`, id)
}

// Remove deletes a collection's games a few at a time, and tells how many they were. The collection goes with
// the last of them, so an interrupted removal can be repeated. The index is left to CatchUp.
func (x *Indexer) Remove(ctx context.Context, name string) (removed int, err error) {
	w := x.followers[Collected].writer
	id, err := query.Value[int64](ctx, x.Store.Reader, `SELECT id FROM collections WHERE name = ?`, col.Clip(name, LongestName+1))
	for gone := false; err == nil && !gone; {
		var ids []int64
		err = w.collect(ctx, func(tx *store.Tx) (err error) {
			if ids, err = query.Values[int64](ctx, tx, `SELECT id FROM collected_games WHERE collection_id = ? LIMIT ?`, id, x.BatchSize()); err != nil {
				return err
			}
			if gone = len(ids) == 0; gone {
				if err := tx.Exec(ctx, `DELETE FROM collections WHERE id = ?`, id); err != nil {
					return err
				}
				return audit.Record(ctx, tx, audit.Deed{Action: "remove-collection", Detail: name})
			}
			list, args := query.In(ids)
			if err := tx.Exec(ctx, `DELETE FROM collected_games WHERE id IN `+list, args...); err != nil {
				return err
			}
			return tx.Exec(ctx, `UPDATE collections SET games = games - ? WHERE id = ?`, len(ids), id)
		})
		if err == nil {
			removed += len(ids)
		}
	}
	return removed, err
}
