package backups

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
)

// MoveOptions say how to move.
type MoveOptions struct {
	Replace          bool // erase another hall that the destination holds
	Reading, Writing dump.Progress
}

// Move carries a hall to another database, and leaves the old one refusing use. Wherever it is
// interrupted, at most one of the two can be used, and the same call finishes it: the destination
// is sealed, filled and compared; then the source is sealed, and the destination opened.
func Move(ctx context.Context, origin, destination store.Config, options MoveOptions) error {
	from, to := origin.Place(), destination.Place()
	if err := checkDistinct(ctx, from, to); err != nil {
		return err
	}
	source, left, err := migrator.OpenHall(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()
	if left.Seal != nil {
		return finishMove(ctx, left.Seal, to)
	}
	if err := left.Unreadable(from); err != nil {
		return err
	}
	if err := source.CheckStopped(ctx); err != nil {
		return err
	}
	target, err := migrator.Open(ctx, to, migrations.Files)
	if err != nil {
		return atDestination(err)
	}
	defer target.Close()
	m := move{source: source, target: target, id: rand.Text(), options: options}
	there, err := m.checkTarget(ctx)
	if err != nil {
		return atDestination(err)
	}
	if there {
		to.Tell("The hall had been restored into %s and has run there since, so nothing was copied.", to)
		return source.Seal(ctx, catalog.Seal{Other: to.String(), Move: m.id})
	}
	if err := m.copy(ctx); err != nil {
		return fmt.Errorf("%w; the hall is still in %s", err, from)
	}
	ctx = context.WithoutCancel(ctx)
	if err := source.Seal(ctx, catalog.Seal{Other: to.String(), Move: m.id}); err != nil {
		return fmt.Errorf("cannot close %s: %w; run the same command again", from, err)
	}
	if err := target.Unseal(ctx); err != nil {
		return fmt.Errorf("cannot open %s: %w; run the same command again", to, err)
	}
	return nil
}

func atDestination(err error) error { return fmt.Errorf("at the destination, %w", err) }

// finishMove takes over from a move that got as far as sealing its source.
func finishMove(ctx context.Context, left *catalog.Seal, to dbconn.Place) error {
	if left.Arriving || to.IsMissing() {
		return left
	}
	target, schema, err := migrator.OpenHall(ctx, to)
	if err != nil {
		return fmt.Errorf("%w (%w)", left, atDestination(err))
	}
	defer target.Close()
	switch {
	case schema.Seal == nil && left.Other == to.String():
		to.Tell("The hall had moved already, so nothing was copied.")
		return nil
	case schema.Seal != nil && schema.Seal.Arriving && schema.Seal.Move == left.Move:
		return target.Unseal(ctx)
	}
	return left
}

// checkDistinct asks the databases, since one may go by several addresses.
func checkDistinct(ctx context.Context, from, to dbconn.Place) error {
	same := false
	if from.DSN == "" && to.DSN == "" {
		a, errA := os.Stat(filepath.Join(from.Dir, dbconn.SQLiteFile))
		b, errB := os.Stat(filepath.Join(to.Dir, dbconn.SQLiteFile))
		same = errA == nil && errB == nil && os.SameFile(a, b)
	} else if from.DSN != "" && to.DSN != "" {
		a := mysqlIdentity(ctx, from)
		same = a != "" && a == mysqlIdentity(ctx, to)
	}
	if same {
		return errors.New("the source and the destination are the same database; name the old one as for herna serve, and the new one with --to-…")
	}
	return nil
}

// mysqlIdentity is empty for a server that cannot be asked, which opening it will explain.
func mysqlIdentity(ctx context.Context, place dbconn.Place) string {
	db, _, err := dbconn.OpenBulk(place)
	if err != nil {
		return ""
	}
	defer db.Close()
	identity, _ := query.Value[string](ctx, db, `SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir, HEX(DATABASE()))`)
	return identity
}

// Reopen takes a database that a hall has left back into use, as it was on that day.
func Reopen(ctx context.Context, config store.Config) error {
	m, schema, err := migrator.OpenHall(ctx, config.Place())
	if err != nil {
		return err
	}
	defer m.Close()
	switch {
	case schema.Seal == nil:
		return errors.New("no hall has moved out of this database, so it is open already")
	case schema.Seal.Arriving:
		return schema.Seal
	}
	return m.Unseal(ctx)
}
