package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

// hernaIn returns a function that runs the real program in a folder, and expects an exit code and texts.
func hernaIn(t *testing.T, dir string) func(command string, code int, texts ...string) {
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	return func(command string, code int, texts ...string) {
		t.Helper()
		process := exec.CommandContext(t.Context(), binary, strings.Fields(command)...)
		process.Dir = dir
		said, _ := process.CombinedOutput()
		for _, text := range texts {
			if process.ProcessState.ExitCode() != code || !strings.Contains(string(said), text) {
				t.Fatalf("herna %s ended with %d and said %q; want %d and %q", command, process.ProcessState.ExitCode(), said, code, text)
			}
		}
	}
}

func TestAfterAMoveNoCommandWorksOnTheOldDatabase(t *testing.T) {
	dir, dsn := t.TempDir(), testenv.NewDatabase(t, scratch.MariaDB)
	herna, data := hernaIn(t, dir), filepath.Join(dir, "herna-data")
	old, moved := store.Config{Dir: data}.String(), store.Config{DSN: dsn}.String()
	for _, command := range []string{"backup b", "admin staff", "migrate --status", "migrate --retry", "move --to-data x"} {
		herna(command, 1, "there is no hall in "+old)
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Fatalf("made %v", files)
	}
	storetest.Member(t, storetest.Open(t, store.Config{Dir: data}), "Bob")
	testenv.Check(t, os.WriteFile(filepath.Join(dir, "dsn"), []byte(dsn+"\n"), 0o600))
	herna("backup hall.backup", 0, "Using "+old)
	herna("move", 1, "name the destination")
	herna("move --to-db-file dsn", 0, "Compared all", "now in "+moved)
	listen := " --listen " + scratch.FreeAddr()
	for _, command := range []string{
		"backup b", "admin ban Bob", "restore hall.backup --replace", "migrate", "migrate --status", "doctor" + listen, "serve" + listen,
	} {
		herna(command, 1, "Using "+old, "the hall moved to "+moved)
	}
	herna("admin ban Bob --db-file dsn", 0, "Using "+moved, "banned")
	herna("restore hall.backup --replace --data elsewhere --config "+settingsFile(t, `db-file = "dsn"`), 1, "would be erased")
	herna("move --reopen", 0, "open again")
	herna("admin staff", 0, "Nobody has a role")
}

func TestAHallThatCameByARestoreClosesItsOldDatabaseOnceItRuns(t *testing.T) {
	old, db := t.TempDir(), "--db="+testenv.NewDatabase(t, scratch.MariaDB)
	herna, data := hernaIn(t, t.TempDir()), "--data="+old
	storetest.Member(t, storetest.Open(t, store.Config{Dir: old}), "Bob")
	herna("backup hall.backup "+data, 0, "Wrote")
	herna("restore hall.backup "+db, 0, "Restored")
	herna("serve --db-accept-loss=false --listen="+scratch.FreeAddr()+" "+db+" "+data, 1, "--db-accept-loss")
	herna("admin staff "+data, 0, "Nobody has a role")
	testenv.Check(t, testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{db, data}}).Stop())
	herna("admin ban Bob "+data, 1, "the hall moved to the MySQL database")
}

// The earlier version could not run on what a refused start had migrated.
func TestAStartThatIsRefusedMigratesNothing(t *testing.T) {
	herna, db := hernaIn(t, t.TempDir()), "--db="+testenv.NewDatabase(t, scratch.MariaDB)
	herna("serve --db-accept-loss=false --listen="+scratch.FreeAddr()+" "+db, 1, "--db-accept-loss")
	herna("migrate --status "+db, 1, "there is no hall")
}

func TestAnEmptySettingLeadsToNoOtherDatabase(t *testing.T) {
	t.Chdir(t.TempDir())
	refused := func(t *testing.T, args ...string) {
		t.Helper()
		if err := run(t.Context(), args); err == nil || !strings.Contains(err.Error(), "is empty") {
			t.Errorf("%q gave %v", args, err)
		}
	}
	for _, command := range [][]string{{"migrate"}, {"doctor", "--listen", scratch.FreeAddr()}, {"admin", "staff"}} {
		refused(t, append(command, "--db-file", settingsFile(t, ""))...)
		refused(t, append(command, "--db-file", settingsFile(t, " \r\n"))...)
		for _, name := range []string{"db", "db-file", "data", "config"} {
			refused(t, append(command, "--"+name, "")...)
			if name != "config" {
				refused(t, append(command, "--config", settingsFile(t, name+` = ""`))...)
			}
			t.Run(name, func(t *testing.T) {
				t.Setenv("HERNA_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_")), "")
				refused(t, command...)
			})
		}
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("made %v", files)
	}
	t.Setenv("HERNA_DB", "")
	if f := parseServe(t, "--config", settingsFile(t, `db = "named"`)); f.DB != "named" {
		t.Errorf("an empty variable hides the file's value: %q", f.DB)
	}
}
