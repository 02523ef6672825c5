package main

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

func TestOtherUsersSeeNoPasswordAmongTheArguments(t *testing.T) {
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	dsn := testenv.NewDatabase(t, scratch.MariaDB)
	hall := exec.CommandContext(t.Context(), binary, "serve", "--db", dsn, "--xmpp-password=hunter2", "--smtp-password", "hunter2", "--listen=127.0.0.1:0")
	hall.Dir = t.TempDir()
	out, err := hall.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, hall.Start())
	t.Cleanup(func() { _ = hall.Wait() })
	_, err = bufio.NewReader(out).ReadString('\n') // the hall is open
	testenv.Check(t, err)
	shown, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", hall.Process.Pid))
	if text := string(shown); err != nil || strings.Contains(text, "hunter2") || strings.Contains(text, dsn) || !strings.Contains(text, "--listen=127") {
		t.Errorf("ps shows %q, %v", text, err)
	}
	testenv.Check(t, store.CheckExists(t.Context(), store.Config{DSN: dsn}))
}

func TestRootLeavesNothingThatTheHallCannotWrite(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const hallsUser = 4321
	home, backup := t.TempDir(), filepath.Join(t.TempDir(), "hall.backup")
	earlier, restored := filepath.Join(home, "earlier"), filepath.Join(home, "new", "data")
	// A database of root's, with its journals, lies in the hall's folder.
	storetest.Member(t, storetest.Open(t, store.Config{Dir: earlier}), "Ann")
	testenv.Check(t, os.Chown(home, hallsUser, hallsUser))
	testenv.Check(t, os.Chown(earlier, hallsUser, hallsUser))
	shellIn(t, earlier)("", "backup", backup)
	shellIn(t, restored)("", "restore", backup)
	storetest.Member(t, storetest.Open(t, store.Config{Dir: restored}), "Bob")
	testenv.Check(t, filepath.Walk(home, func(path string, file fs.FileInfo, err error) error {
		if err == nil && file.Sys().(*syscall.Stat_t).Uid != hallsUser {
			t.Errorf("%s is root's", path)
		}
		return err
	}))
}
