package catalog

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// SealedVersions is added to the version of a database that is out of use, so that even a
	// herna that knows of no moves refuses it, as too new.
	SealedVersions = 1_000_000
	SealTable      = "herna_moved"
)

// Seal keeps a database out of use: the one that a hall has left, or the one that it has not yet reached.
type Seal struct {
	Arriving bool
	Other    string // names the database at the move's other end
	Move     string // random, and the same at both ends
	day      string
}

func (s *Seal) Error() string {
	if s.Arriving {
		return fmt.Sprintf("a move into this database from %s did not finish; run the same `herna move` again", s.Other)
	}
	return fmt.Sprintf("the hall moved to %s on %s; name that one with --config, --db-file or --data", s.Other, s.day)
}

func readSeal(ctx context.Context, q query.Querier) (*Seal, error) {
	found, err := query.One(ctx, q, func(s *Seal) []any { return []any{&s.Arriving, &s.Other, &s.Move, &s.day} },
		`SELECT arriving, other, move_id, day FROM `+SealTable)
	return &found, err
}
