// Package vitals checks a running process's disk and database, and shares its health with the hall's other processes.
package vitals

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/checkup"
)

const (
	// Interval is how often to call Take.
	Interval = 5 * time.Second
	// writePatience ends a write that MySQL holds until its disk has room.
	writePatience = 10 * time.Second
	// fullMemory outlasts the pauses between a referee's tries.
	fullMemory = 30 * time.Second
)

// Vitals are those of one process.
type Vitals struct {
	Store   *store.Store
	Board   *health.Board
	Process string // its name among the hall's

	cramped bool
}

// Take posts how the disk and the database fare. Sharing the board is the test of whether the database takes writes.
func (v *Vitals) Take(ctx context.Context) {
	v.measureDisk()
	reports, err := json.Marshal(v.Board.Reports())
	if err == nil {
		patient, cancel := context.WithTimeout(ctx, writePatience)
		defer cancel()
		err = checkup.Share(patient, v.Store, v.Process, string(reports))
	}
	if full := v.Store.FullWithin(fullMemory); full != nil {
		err = fmt.Errorf("the disk of %s is full: %w; free some room there", v.Store.Config, full)
	} else if err != nil {
		err = fmt.Errorf("%s takes no writes: %w; check that it runs and that its disk has room", v.Store.Config, err)
	}
	if ctx.Err() == nil {
		v.Board.Post(health.Report{Part: health.Database, Problem: health.Problem(err)})
	}
}

func (v *Vitals) measureDisk() {
	space, err := checkup.DataSpace(v.Store)
	if errors.Is(err, fs.ErrNotExist) && v.Store.Config.DSN != "" {
		return // it keeps nothing on this machine
	}
	// Backups may take all but the reserve, so the alarm lies below that. It ends higher than it begins, so that it does not flutter.
	least := space.Reserve() / 2
	if v.cramped {
		least += least / 2
	}
	if v.cramped = space.Free < least; v.cramped {
		err = fmt.Errorf("the disk of %s has %d MiB free of %d; free some room there", v.Store.Config.Dir, space.Free>>20, space.Size>>20)
	}
	v.Board.Post(health.Report{Part: health.Disk, Bytes: space.Free, Problem: health.Problem(err)})
}
