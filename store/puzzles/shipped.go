package puzzles

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// rowsAtOnce keeps a transaction short, since on SQLite a move waits for it.
const rowsAtOnce = 20

// Install brings the shipped puzzles, by their games' names, into the pool. It may be stopped anywhere, and run by several at once.
// A puzzle that is there already keeps its moves and rating. One that is no longer shipped keeps its link, and leaves the pool.
func Install(ctx context.Context, s *store.Store, shipped map[string][]game.Puzzle) error {
	mark := markOf(shipped)
	installed, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM counters WHERE name = 'puzzle_shipment' AND counted = ?`, mark)
	if err != nil || installed {
		return err
	}
	var rows [][]any
	for _, variant := range slices.Sorted(maps.Keys(shipped)) {
		for _, p := range shipped[variant] {
			rows = append(rows, puzzleRow(variant, p, true, mark))
		}
	}
	for some := range slices.Chunk(rows, rowsAtOnce) {
		err := s.Write(ctx, func(tx *store.Tx) error {
			return tx.InsertRows(ctx, "puzzles ("+puzzleColumns+", shipment)", some, refresh(s))
		})
		if err != nil {
			return err
		}
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `UPDATE puzzles SET pooled = 0 WHERE mover_id = 0 AND shipment <> ?`, mark); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO counters (name, counted) VALUES ('puzzle_shipment', ?)`+s.SQL.Upsert("name", "counted"), mark)
	})
}

// refresh lets a new release correct a shipped puzzle. A proof fits only its own moves, so a twin stays as it is.
func refresh(s *store.Store) string {
	var assignments []string
	for _, column := range []string{"theme", "goal", "proof", "partly_proven", "pooled", "shipment"} {
		assignments = append(assignments, fmt.Sprintf(`%s = CASE WHEN puzzles.mover_id = 0 AND puzzles.moves = %s THEN %s ELSE puzzles.%[1]s END`,
			column, s.SQL.Proposed("moves"), s.SQL.Proposed(column)))
	}
	return s.SQL.OnConflict("code") + strings.Join(assignments, ", ")
}

func markOf(shipped map[string][]game.Puzzle) int64 {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, shipped) // which sorts a map
	return int64(hash.Sum32()) + 1
}
