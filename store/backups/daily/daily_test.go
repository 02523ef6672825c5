package daily

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/disk"
	"github.com/herna-hall/herna/store/internal/halltest"
)

var monday = time.Date(2024, 1, 1, 3, 0, 0, 0, time.UTC)

// tend runs a keeper so many days after monday.
func tend(t *testing.T, k *Keeper, day float64, wantMade bool) Backup {
	t.Helper()
	dbtest.SetClock(k.store, monday.Add(time.Duration(day*float64(interval))))
	last, made, err := k.Tend(t.Context())
	if err != nil || made != wantMade {
		t.Fatalf("on day %v: made %v, %v", day, made, err)
	}
	return last
}

func wantDays(t *testing.T, k *Keeper, want ...int) {
	t.Helper()
	all, err := k.folder.list()
	testenv.Check(t, err)
	var days []int
	for _, backup := range all {
		days = append(days, int(backup.Made.Sub(monday)/interval))
	}
	if !slices.Equal(days, want) {
		t.Errorf("the folder has the backups of days %v, want %v", days, want)
	}
}

func TestOneBackupADayRestoresWhole(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		if s.Config.Dir == "" {
			s.Config.Dir = t.TempDir()
		}
		halltest.FillNovember(t, s)
		first := tend(t, NewKeeper(s, 7), 0, true)
		file, err := os.Open(first.Path)
		testenv.Check(t, err)
		defer file.Close()
		elsewhere := store.Config{Dir: t.TempDir()}
		testenv.Check(t, backups.Restore(t.Context(), elsewhere, file, backups.RestoreOptions{}))
		dbtest.WantContents(t, elsewhere, dbtest.ContentsOf(t, s.Config))

		restarted := NewKeeper(s, 7)
		if last := tend(t, restarted, 0.99, false); last != first {
			t.Errorf("the last good one is %v, want %v", last, first)
		}
		unlock, err := dbconn.LockBackups(t.Context(), s.Config.Place())
		testenv.Check(t, err)
		dbtest.SetClock(s, monday.Add(interval))
		_, _, err = restarted.Tend(t.Context())
		dbtest.WantRefusal(t, err, ErrBusy)
		unlock()
		tend(t, restarted, 1, true)
	})
}

func TestRotationKeepsDaysWeeksAndOtherPeoplesFiles(t *testing.T) {
	k := NewKeeper(dbtest.Empty(t, "sqlite"), 3)
	first := tend(t, k, 0, true)
	name := filepath.Base(first.Path)
	others := []string{"mine.backup", "sqlite-schema-9.backup", "keep-" + name, name + ".keep", strings.Replace(name, k.folder.hall, "0000000g", 1), "mine.backup.1.part"}
	for _, other := range append(others, name+".123.part") {
		testenv.Check(t, os.Link(first.Path, filepath.Join(k.folder.dir, other)))
	}
	for _, day := range []float64{6, 12, 13, 20, 27, 28, 34, 35, 36, 37, 38} {
		tend(t, k, day, true)
	}
	wantDays(t, k, 38, 37, 36, 34, 27, 20, 13)
	tend(t, k, 400, true) // a long sleep costs one old backup, not all
	wantDays(t, k, 400, 38, 37, 34, 27, 20)
	if entries, _ := os.ReadDir(k.folder.dir); len(entries) != 6+len(others) {
		t.Errorf("the folder has %v", entries)
	}
}

func TestANewHallLeavesALostOnesBackups(t *testing.T) {
	lost := NewKeeper(dbtest.Empty(t, "sqlite"), 1)
	tend(t, lost, 0, true)
	empty := NewKeeper(dbtest.Empty(t, "sqlite"), 1)
	empty.folder.dir = lost.folder.dir
	for _, day := range []float64{0.5, 2, 3} {
		tend(t, empty, day, true)
	}
	wantDays(t, empty, 3)
	wantDays(t, lost, 0)
}

func TestADamagedOrFutureBackupDoesNotCount(t *testing.T) {
	s := dbtest.Empty(t, "sqlite")
	k := NewKeeper(s, 2)
	tend(t, k, 100, true)
	tend(t, k, 0, true) // the clock has been set right
	second := tend(t, k, 1, true)
	testenv.Check(t, os.Truncate(second.Path, second.Size-1))
	tend(t, k, 1.5, true)
	wantDays(t, k, 100, 1, 1, 0)
}

func TestBackupsLeaveTheGamesTheirRoom(t *testing.T) {
	k := NewKeeper(dbtest.Empty(t, "sqlite"), 7)
	tend(t, k, 0, true)
	tend(t, k, 1, true)
	last := tend(t, k, 2, true)
	// The disk has room beside the reserve for so many backups.
	fits := func(backups float64) {
		k.measure = func(string) (disk.Space, error) {
			all, err := k.folder.list()
			return disk.Space{Size: 100 << 20, Free: 10<<20 + int64((backups-float64(len(all)))*float64(last.Size))}, err
		}
	}
	fits(1.5)
	dbtest.SetClock(k.store, monday.Add(3*interval))
	good, _, err := k.Tend(t.Context())
	if dbtest.WantAdvice(t, err, "no room", "10 MiB"); good != last {
		t.Errorf("the last good one is %v", good)
	}
	wantDays(t, k, 2, 1, 0)

	// Of the two that may go, the newer is by now the last good one.
	fits(2.5)
	testenv.Check(t, os.WriteFile(last.Path, make([]byte, last.Size), 0o600))
	_, _, err = k.Tend(t.Context())
	dbtest.WantAdvice(t, err, "no room")
	fits(3.5)
	tend(t, k, 3, true)
	wantDays(t, k, 3, 2, 1)
}
