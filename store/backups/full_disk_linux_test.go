package backups

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestABackupToAnotherDiskWorksWhenTheDatasIsFull(t *testing.T) {
	const size = 8 << 20
	running := dbtest.Empty(t, "sqlite")
	halltest.NewMember(t, running, "Ann")
	for _, state := range []string{"running", "stopped", "killed"} {
		t.Run(state, func(t *testing.T) {
			config := store.Config{Dir: t.TempDir()}
			if err := syscall.Mount("tmpfs", config.Dir, "tmpfs", 0, "size=8m"); err != nil {
				t.Skipf("mounting a small disk takes root: %v", err)
			}
			t.Cleanup(func() { testenv.Check(t, syscall.Unmount(config.Dir, syscall.MNT_DETACH)) })
			// Ann is only in the log. Another process copies, since closing a file here would drop the store's locks.
			database := filepath.Join(running.Config.Dir, "herna.db")
			testenv.Check(t, exec.CommandContext(t.Context(), "cp", database, database+"-wal", config.Dir).Run())
			if state != "killed" {
				if s := dbtest.Open(t, config); state == "stopped" {
					testenv.Check(t, s.Reader.Close())
					testenv.Check(t, s.Writer.Close())
				} else {
					dbtest.CountRows(t, s, "accounts")
				}
			}
			dbtest.WantRefusal(t, os.WriteFile(filepath.Join(config.Dir, "filler"), make([]byte, size), 0o600), syscall.ENOSPC)

			path, restored := filepath.Join(t.TempDir(), "hall.backup"), dbtest.Empty(t, "sqlite").Config
			testenv.Check(t, Save(t.Context(), config, path, nil))
			testenv.Check(t, restoreFile(t.Context(), restored, path))
			dbtest.WantContents(t, restored, dbtest.ContentsOf(t, running.Config))
		})
	}
}
