package backups

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/query"
)

var (
	errOtherHallLeft = errors.New("the hall that moved out of the database has a member or a game that this one lacks, and may have no other copy; " +
		"open that one with `herna move --reopen`, use an empty database, or add --replace to erase it")
	errBothUsed = errors.New("the database holds a copy of this hall, and both have been used since; " +
		"if the copy was only a trial, add --replace to erase it, and otherwise go on with the copy and delete the old database")
)

// checkTarget says why the destination cannot take the hall, or that the hall is there already.
func (m move) checkTarget(ctx context.Context) (there bool, err error) {
	schema, err := m.target.Schema(ctx)
	if err != nil {
		return false, err
	}
	seal := schema.Seal
	schema.Seal = nil
	if err := schema.Refusal(); err != nil {
		return false, err
	}
	if seal != nil {
		if seal.Arriving || m.options.Replace {
			return false, nil
		}
		// The hall that left may have been lost since, and another started in its place.
		_, lacking, err := findNewest(ctx, m.target.Conn, m.source.Conn, membersAndGames)
		return false, query.RefuseIf(lacking, errOtherHallLeft, err)
	}
	if schema.Completed() > 0 && !m.options.Replace {
		lead, same, err := compareHalls(ctx, m.source.Conn, m.target.Conn)
		if err != nil {
			return false, err
		}
		if same && lead > 0 {
			return true, m.checkSuccessor(ctx, schema)
		}
	}
	return false, m.target.CheckUnused(ctx, schema, m.options.Replace)
}

// checkSuccessor says why a restored copy that ran last may still be a trial, and not the hall.
func (m move) checkSuccessor(ctx context.Context, schema catalog.Schema) error {
	if err := m.target.CheckUnused(ctx, schema, true); err != nil {
		return err
	}
	_, lacking, err := findNewest(ctx, m.source.Conn, m.target.Conn, writings)
	return query.RefuseIf(lacking, errBothUsed, err)
}
