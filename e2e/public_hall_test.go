package e2e

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// servesInPublic is a volunteer's whole path: one command, play on HTTPS and from another Jabber server, and the loss of the machine.
func servesInPublic(t *testing.T, binary string) {
	pebble, jabber := testenv.NewPebble(t, 90*24*time.Hour), visitHall(t, "", "").publicJabber(scratch.Prosody)
	dsn := testenv.NewDatabase(t, scratch.MariaDB)
	testenv.Check(t, scratch.WriteFiles(jabber.Dir, map[string]string{"password": scratch.Password}))
	flags := append(gatewayFlags(jabber), "--jabber-password-file="+filepath.Join(jabber.Dir, "password"))
	h := launchSecureFrom(t, binary, pebble, pebble.TLSAddr, pebble.HTTPAddr, flags...)
	h.trust(pebble)
	h.waitForOutput(h.Process, openLine)
	h.waitForOutput(h.Process, "the Jabber gateway is online")
	h.playAGame()

	ann, bob := jabberUser{h.visit, jabber}, h.tab(h.member())
	chat := ann.joinAs("Ann")
	code, _ := ann.takeSeekOf(bob, chat)
	if table := h.tableOf(bob, code); table.Turn == bob.Nick() {
		h.must(bob.Move(h.ctx, table, "a1"))
		chat.shows("Last: a1")
	}
	ann.write("h8")
	chat.shows("`h8` is done")
	moves := h.tableOf(bob, code).Moves
	if !slices.Contains(moves, "h8") {
		t.Fatalf("the moves are %v", moves)
	}

	backup := h.nextDailyBackup()
	h.Kill()
	elsewhere := t.TempDir()
	run(t, elsewhere, binary, "restore", backup, "--db="+dsn)
	run(t, elsewhere, binary, "backup", "again.backup", "--db="+dsn)
	saved, restored := h.rowsOf(backup), h.rowsOf(filepath.Join(elsewhere, "again.backup"))
	if !slices.Equal(saved, restored) {
		t.Errorf("the backup has\n%s\nand the restored database\n%s", strings.Join(saved, "\n"), strings.Join(restored, "\n"))
	}
	v := visitHall(t, testenv.NewHerna(t, scratch.HernaOptions{Binary: binary, Flags: []string{"--db=" + dsn}}).URL, "")
	site := v.newSite()
	v.must(site.Call(v.ctx, "/api/v1/sessions", map[string]string{"nick": "Ann", "password": "correct horse"}, nil))
	if got := v.tableOf(v.tab(site), code).Moves; !slices.Equal(got, moves) {
		t.Errorf("the restored game has the moves %v, want %v", got, moves)
	}
}

// nextDailyBackup makes the hall's first backup look a day old, and waits for the one that follows.
func (h *secureHall) nextDailyBackup() string {
	var files []string
	await := func(count int) {
		h.waitUntil("the hall has backed itself up", func() bool {
			files, _ = filepath.Glob(filepath.Join(h.Dir, "herna-data", "backups", "daily-*.backup"))
			return len(files) == count
		})
	}
	await(1)
	h.must(os.Chtimes(files[0], time.Time{}, time.Now().Add(-25*time.Hour)))
	await(2)
	return files[1]
}

// rowsOf gives a backup's rows, each after its table's line, in an order that does not depend on the database.
func (v *visit) rowsOf(backup string) (rows []string) {
	file, err := os.Open(backup)
	v.must(err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	v.must(err)
	text, err := io.ReadAll(unzipped)
	v.must(err)
	var table string
	for line := range strings.SplitSeq(string(text), "\n") {
		if strings.HasPrefix(line, "[") {
			rows = append(rows, table+line)
		} else {
			table = line
		}
	}
	slices.Sort(rows)
	return rows
}
