// Package daily makes a running hall's own backups, and rotates them.
package daily

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/disk"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/owner"
	"github.com/herna-hall/herna/store/internal/query"
)

const interval = 24 * time.Hour

// ErrBusy says that another of the hall's processes is making a backup. Ask again soon.
var ErrBusy = dbconn.ErrLocked

// Keeper keeps the backups in one data folder. It is for one goroutine.
type Keeper struct {
	store   *store.Store
	keep    int
	folder  folder
	whole   map[Backup]bool // how the files have read back
	measure func(dir string) (disk.Space, error)
}

// NewKeeper keeps the newest backups, and a few weekly ones before them.
func NewKeeper(s *store.Store, newest int) *Keeper {
	return &Keeper{
		store: s, keep: newest, folder: folder{dir: dbconn.Absolute(filepath.Join(s.Config.Dir, "backups"))},
		whole: map[Backup]bool{}, measure: disk.Of,
	}
}

// Tend makes a backup unless the folder has a good one of the last day, which takes only a look at the folder.
// It returns the last good one, if there is any, also with an error.
func (k *Keeper) Tend(ctx context.Context) (last Backup, made bool, err error) {
	if k.folder.hall == "" {
		if k.folder.hall, err = hallMark(ctx, k.store); err != nil {
			return Backup{}, false, err
		}
	}
	if last, err = k.lastGood(ctx); err != nil || k.isRecent(last) {
		return last, false, err
	}
	unlock, err := dbconn.LockBackups(ctx, k.store.Config.Place())
	if err != nil {
		return last, false, err
	}
	defer unlock()
	// Another process may just have finished, and a file that others will be deleted for is read once more.
	delete(k.whole, last)
	if last, err = k.lastGood(ctx); err != nil || k.isRecent(last) {
		return last, false, err
	}
	fresh, err := k.backUp(ctx, last)
	if err != nil {
		return last, false, err
	}
	k.whole[fresh] = true
	return fresh, true, k.rotate(fresh)
}

func (k *Keeper) isRecent(b Backup) bool { return k.store.Now().Sub(b.Made) < interval }

// hallMark is in the names of a hall's backups, and goes with it through a restore or a move. So a new,
// empty hall that starts where a database was lost never rotates the lost one's backups away.
func hallMark(ctx context.Context, s *store.Store) (string, error) {
	const read = `SELECT counted FROM counters WHERE name = 'hall_mark'`
	mark, err := query.Value[int64](ctx, s.Reader, read)
	if errors.Is(err, store.ErrNotFound) {
		if err = s.Exec(ctx, `INSERT INTO counters (name, counted) VALUES ('hall_mark', ?)`+s.SQL.Upsert("name"), rand.Int32()); err == nil {
			mark, err = query.Value[int64](ctx, s.Reader, read)
		}
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%08x", mark), nil
}

// lastGood passes over files from the future, so that a clock that was once wrong does not stop the backups.
func (k *Keeper) lastGood(ctx context.Context) (Backup, error) {
	all, err := k.folder.list()
	for _, backup := range all {
		if backup.Made.After(k.store.Now().Add(time.Hour)) {
			continue
		}
		if _, known := k.whole[backup]; !known {
			whole := k.readsBack(ctx, backup)
			if ctx.Err() != nil {
				return Backup{}, ctx.Err()
			}
			k.whole[backup] = whole
		}
		if k.whole[backup] {
			return backup, nil
		}
	}
	return Backup{}, err
}

func (k *Keeper) readsBack(ctx context.Context, backup Backup) bool {
	file, err := os.Open(backup.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	pace := pace{store: k.store}
	_, err = archive.CheckInSteps(file, func() error {
		pace.rest(ctx)
		return ctx.Err()
	})
	return err == nil
}

func (k *Keeper) backUp(ctx context.Context, last Backup) (Backup, error) {
	if err := owner.MakeFolder(k.folder.dir); err != nil {
		return Backup{}, fmt.Errorf("%w; give --data a writable folder", err)
	}
	dump.RemoveParts(k.folder.dir, k.folder.pattern())
	if err := k.makeRoom(last.Size, last); err != nil {
		return Backup{}, err
	}
	path, pace, synced := k.folder.path(k.store.Now()), pace{store: k.store}, time.Now()
	err := dump.SaveInSteps(ctx, k.store.Config.Place(), path, nil, func(part *os.File) error {
		if !pace.rest(ctx) || ctx.Err() != nil {
			return ctx.Err()
		}
		if time.Since(synced) > syncEvery {
			synced = time.Now()
			if err := part.Sync(); err != nil {
				return err
			}
		}
		return k.makeRoom(0, last)
	})
	if err != nil {
		return Backup{}, err
	}
	if err := owner.Hand(path, k.folder.dir); err != nil {
		return Backup{}, err
	}
	return k.folder.describe(filepath.Base(path))
}
