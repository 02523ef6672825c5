package explorer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

// Arrival is a game to be collected.
type Arrival struct {
	Game
	// Fingerprint is the same for games with the same moves under any symmetry. It is stored, so its making can never change.
	Fingerprint int64
}

// BatchSize is how many games to Add next: few, if a move may have to wait for them.
func (x *Indexer) BatchSize() int {
	if x.followers[Collected].alone {
		return query.ListLimit
	}
	return 64
}

// collect runs a transaction that changes the collections. The lease's row keeps two of those apart, and
// the lease itself, if it is free, keeps the hall from indexing a collection in many small pieces.
func (w *writer) collect(ctx context.Context, do func(*store.Tx) error) error {
	return w.write(ctx, func(tx *store.Tx) error {
		if err := lease.IfHeld(w.lease.Take(ctx, tx, leaseLength), nil); err != nil {
			return err
		}
		return do(tx)
	})
}

// Release lets others index the collections at once, after Add or Remove.
func (x *Indexer) Release(ctx context.Context) error { return x.followers[Collected].release(ctx) }

// Add stores games in a collection, which it makes if need be, and tells how many were no twins. A twin has the
// moves of a game of any collection, unless both name their players and those differ. The index is left to CatchUp.
func (x *Indexer) Add(ctx context.Context, collection string, games []Arrival) (added int, err error) {
	// Twins are mostly found outside the transaction, so that a file that is loaded again holds no move up.
	if games, err = withoutTwins(ctx, x.Store.Reader, games); err != nil || len(games) == 0 {
		return 0, err
	}
	err = x.followers[Collected].collect(ctx, func(tx *store.Tx) error {
		fresh, err := withoutTwins(ctx, tx, games)
		if added = len(fresh); err != nil || added == 0 {
			return err
		}
		id, err := grow(ctx, tx, collection, added)
		if err != nil {
			return err
		}
		rows := make([][]any, added)
		for i, g := range fresh {
			rows[i] = []any{
				id, g.Fingerprint, g.namesHash(), g.Spec.Game, g.Opening, g.Options, col.Clip(g.Black, 100), col.Clip(g.White, 100),
				g.Result, g.Rating, col.Clip(g.Date, 40), col.Clip(g.Event, 200), strings.Join(g.Moves, " "),
			}
		}
		return tx.LoadRows(ctx, `collected_games (collection_id, moves_hash, names_hash, variant, opening, options, black, white,
			result, rating, played_on, event, moves)`, rows)
	})
	if err != nil {
		return 0, err
	}
	return added, nil
}

func grow(ctx context.Context, tx *store.Tx, collection string, by int) (int64, error) {
	id, err := query.Value[int64](ctx, tx, `SELECT id FROM collections WHERE name = ?`, collection)
	if errors.Is(err, store.ErrNotFound) {
		return tx.Insert(ctx, `INSERT INTO collections (name, games, created_at) VALUES (?, ?, ?)`, collection, by, col.Millis(tx.Store.Now()))
	} else if err != nil {
		return 0, err
	}
	return id, tx.Exec(ctx, `UPDATE collections SET games = games + ? WHERE id = ?`, by, id)
}

// namesHash takes the players in either order, since files differ on who is Black after a swap.
func (g *Game) namesHash() int64 {
	black, white := plainName(g.Black), plainName(g.White)
	if black+white == "" {
		return 0
	}
	return hashOf(min(black, white), max(black, white))
}

func withoutTwins(ctx context.Context, q query.Querier, games []Arrival) (fresh []Arrival, err error) {
	prints := make([]int64, len(games))
	for i := range games {
		prints[i] = games[i].Fingerprint
	}
	known := map[int64][]int64{}
	err = query.InChunks(prints, func(list string, args []any) error {
		return query.Each(ctx, q, func(row query.Row) error {
			var moves, names int64
			err := row.Scan(&moves, &names)
			known[moves] = append(known[moves], names)
			return err
		}, `SELECT moves_hash, names_hash FROM collected_games WHERE moves_hash IN `+list, args...)
	})
	for _, g := range games {
		names := g.namesHash()
		if !slices.ContainsFunc(known[g.Fingerprint], func(other int64) bool { return other == names || other == 0 || names == 0 }) {
			fresh, known[g.Fingerprint] = append(fresh, g), append(known[g.Fingerprint], names)
		}
	}
	return fresh, err
}
