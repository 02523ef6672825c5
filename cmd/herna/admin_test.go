package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
)

// shellIn returns a function that runs herna on the hall in dir, and expects an error with a text, or none.
func shellIn(t *testing.T, dir string) func(wantError string, args ...string) {
	return func(wantError string, args ...string) {
		t.Helper()
		err := run(t.Context(), append(args, "--data", dir))
		if (err != nil) != (wantError != "") || err != nil && !strings.Contains(err.Error(), wantError) {
			t.Fatalf("herna %v: %v, want %q", args, err, wantError)
		}
	}
}

func TestTheUrgentThingsAreDoneFromAShell(t *testing.T) {
	dir := t.TempDir()
	herna := shellIn(t, dir)
	herna("no hall", "admin", "staff")
	herna("", "migrate")
	db := storetest.Open(t, store.Config{Dir: dir})
	ann, bob := storetest.Member(t, db, "Ann"), storetest.Member(t, db, "Bob")
	storetest.Finish(t, db, storetest.Won("abc", bob, ann))

	herna("nobody is called", "admin", "appoint", "Anne")
	herna("", "admin", "appoint", "ann")
	herna("must be positive", "admin", "ban", "Bob", "--for", "0s")
	herna("", "admin", "ban", "Bob", "--reason", "engine")
	herna("", "admin", "mute", "Bob", "--for", "2h")
	herna("", "admin", "unban", "Bob")
	herna("no finished game", "admin", "annul", "abd")
	herna("", "admin", "annul", "https://hall.example.org/games/abc")
	herna("", "admin", "reset-link", "Ann")

	deeds, _, err := audit.Log(t.Context(), db, 0, store.Span{Limit: 10})
	testenv.Check(t, err)
	var done []string
	for _, deed := range deeds {
		done = append(done, deed.Action+" "+deed.Nick)
	}
	if strings.Join(done, ",") != "reset-link Ann,annul ,unban Bob,mute Bob,ban Bob,appoint Ann" {
		t.Errorf("done: %s", done)
	}
}

func TestBackupAndRestoreOverwriteNothingUnasked(t *testing.T) {
	from, to, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "hall.backup")
	source, target := shellIn(t, from), shellIn(t, to)
	source("no hall", "backup", file)
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) > 0 {
		t.Errorf("a failed backup left %v", left)
	}
	storetest.Member(t, storetest.Open(t, store.Config{Dir: from}), "Ann")
	source("", "backup", file)
	source("--replace", "backup", file)
	target("", "restore", file)
	target("--replace", "restore", file)
	target("", "restore", file, "--replace")
	target("", "admin", "appoint", "Ann")
}
