package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/migrations"
)

// MoveOptions say how to move.
type MoveOptions struct {
	Replace          bool // erase another hall that the destination holds
	Reading, Writing Progress
}

// Move carries a hall to another database, and leaves the old one refusing use. Wherever it is
// interrupted, at most one of the two can be used, and the same call finishes it: the destination
// is sealed, filled and compared; then the source is sealed, and the destination opened.
func Move(ctx context.Context, from, to Config, options MoveOptions) error {
	if err := checkDistinct(ctx, from, to); err != nil {
		return err
	}
	source, left, err := openHall(ctx, from)
	if err != nil {
		return err
	}
	defer source.close()
	if left.seal != nil {
		return finishMove(ctx, left.seal, to)
	}
	if err := left.unreadable(from); err != nil {
		return err
	}
	if err := source.checkStopped(ctx); err != nil {
		return err
	}
	target, err := openMigrator(ctx, to, migrations.Files)
	if err != nil {
		return atDestination(err)
	}
	defer target.close()
	m := move{source: source, target: target, id: rand.Text(), options: options}
	there, err := m.checkTarget(ctx)
	if err != nil {
		return atDestination(err)
	}
	if there {
		to.tell("The hall had been restored into %s and has run there since, so nothing was copied.", to)
		return source.seal(ctx, seal{other: to.String(), move: m.id})
	}
	if err := m.copy(ctx); err != nil {
		return fmt.Errorf("%w; the hall is still in %s", err, from)
	}
	ctx = context.WithoutCancel(ctx)
	if err := source.seal(ctx, seal{other: to.String(), move: m.id}); err != nil {
		return fmt.Errorf("cannot close %s: %w; run the same command again", from, err)
	}
	if err := target.unseal(ctx); err != nil {
		return fmt.Errorf("cannot open %s: %w; run the same command again", to, err)
	}
	return nil
}

func atDestination(err error) error { return fmt.Errorf("at the destination, %w", err) }

// finishMove takes over from a move that got as far as sealing its source.
func finishMove(ctx context.Context, left *seal, to Config) error {
	if left.arriving || to.isMissing() {
		return left
	}
	target, schema, err := openHall(ctx, to)
	if err != nil {
		return fmt.Errorf("%w (%w)", left, atDestination(err))
	}
	defer target.close()
	switch {
	case schema.seal == nil && left.other == to.String():
		to.tell("The hall had moved already, so nothing was copied.")
		return nil
	case schema.seal != nil && schema.seal.arriving && schema.seal.move == left.move:
		return target.unseal(ctx)
	}
	return left
}

// checkDistinct asks the databases, since one may go by several addresses.
func checkDistinct(ctx context.Context, from, to Config) error {
	same := false
	if from.DSN == "" && to.DSN == "" {
		a, errA := os.Stat(filepath.Join(from.Dir, sqliteFile))
		b, errB := os.Stat(filepath.Join(to.Dir, sqliteFile))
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
func mysqlIdentity(ctx context.Context, config Config) string {
	db, _, err := openBulk(config)
	if err != nil {
		return ""
	}
	defer db.Close()
	identity, _ := queryValue[string](ctx, db, `SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir, HEX(DATABASE()))`)
	return identity
}
