package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/dbhealth"
	"github.com/herna-hall/herna/store/presence"
)

// checkDatabase changes nothing. It returns the JID of each room's running referee, and whether it could tell.
func (d *doctor) checkDatabase(ctx context.Context) (referees map[string]string, known bool) {
	name := d.Store.String()
	if d.Store.DSN == "" {
		if _, err := os.Stat(filepath.Join(d.Store.Dir, "herna.db")); errors.Is(err, fs.ErrNotExist) {
			if err := tryWriting(d.Store.Dir); err != nil {
				d.fail("database", fmt.Errorf("%s cannot be created: %w; give --data a writable folder, or run doctor as the hall's user", name, err))
			} else {
				d.pass("database", name+" holds no hall; one will be created at the first start")
			}
			return nil, true
		}
	}
	schema, err := store.InspectSchema(ctx, d.Store)
	if err != nil {
		d.fail("database", fmt.Errorf("%s: %w", name, err))
		return nil, false
	}
	health, err := dbhealth.Inspect(ctx, d.Store)
	if err != nil {
		d.fail("database", fmt.Errorf("%s: %w", name, err))
		return nil, false
	}
	d.pass("database", name)
	if d.Store.DSN != "" {
		d.checkMySQL(health)
	}
	if err := schema.Err(); err != nil {
		d.fail("schema", err)
		return nil, false
	}
	if schema.Version < schema.Latest {
		d.pass("schema", fmt.Sprintf("version %d, which the next start migrates to %d", schema.Version, schema.Latest))
		return nil, schema.Version == 0
	}
	if len(health.TablesOffInnoDB)+len(health.OrphanedViews) > 0 {
		d.pass("schema", fmt.Sprintf("version %d, the latest", schema.Version))
		return nil, false // opening it would change it
	}
	if referees, err = d.runningReferees(ctx); err != nil {
		d.fail("schema", fmt.Errorf("its tables cannot be read: %w; restore a backup", err))
		return nil, false
	}
	d.pass("schema", fmt.Sprintf("version %d, the latest", schema.Version))
	return referees, true
}

func (d *doctor) checkMySQL(health dbhealth.Report) {
	if health.Encrypted {
		d.pass("database TLS", "the connection is encrypted")
	} else {
		d.skip("database TLS", "the connection is not encrypted; keep it on this machine or a private network")
	}
	for _, obstacle := range health.Obstacles {
		d.fail("writing", errors.New(obstacle))
	}
	for _, risk := range health.Risks {
		if d.AcceptLoss {
			d.skip("durability", risk.Setting+" is accepted by --db-accept-loss")
		} else {
			d.fail("durability", errors.New(risk.String()))
		}
	}
	if tables := health.TablesOffInnoDB; len(tables) > 0 {
		d.fail("durability", fmt.Errorf("%d of the tables, such as %s, are not InnoDB and have no transactions; the hall's next start converts them", len(tables), tables[0]))
	} else if len(health.Risks) == 0 {
		d.pass("durability", "InnoDB writes each commit to the disk")
	}
	if views := health.OrphanedViews; len(views) > 0 {
		d.fail("views", fmt.Errorf("%d of them, such as %s, belong to a MySQL user that is gone; the hall makes them anew when it runs", len(views), views[0]))
	}
}

// tryWriting makes and removes a file in dir, or in the nearest folder above it that exists.
func tryWriting(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir {
		return tryWriting(filepath.Dir(dir))
	}
	file, err := os.CreateTemp(dir, ".herna-doctor")
	if err != nil {
		return errors.Unwrap(err) // without the scratch name
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func (d *doctor) runningReferees(ctx context.Context) (map[string]string, error) {
	db, err := store.Open(ctx, d.Store)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rooms, err := presence.Rooms(ctx, db)
	referees := map[string]string{}
	for _, room := range rooms {
		if room.Ready {
			referees[room.Name] = room.Referee
		}
	}
	return referees, err
}
