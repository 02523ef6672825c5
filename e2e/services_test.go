package e2e

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// wantRefusal runs herna, which must fail with a line like each pattern and show no password.
func wantRefusal(t *testing.T, args []string, patterns ...string) {
	t.Helper()
	binary, err := testenv.Binary()
	testenv.Check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, binary, append(args, "--listen="+scratch.FreeAddr())...)
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), "HERNA_DB_ACCEPT_LOSS=false")
	output, err := command.CombinedOutput()
	for _, pattern := range patterns {
		if err == nil || !regexp.MustCompile(strings.ReplaceAll(pattern, " ", " +")).Match(output) || strings.Contains(string(output), scratch.Password) {
			t.Errorf("herna %s: %v, want %q:\n%s", args[0], err, pattern, output)
		}
	}
}

func TestAServerThatLosesCommitsDoesNotPass(t *testing.T) {
	t.Parallel()
	server := testenv.NewDatabaseServer(t, scratch.MariaDB, "--innodb-flush-log-at-trx-commit=0", "--log-bin=log", "--sync-binlog=0")
	asRoot := func(statements ...string) {
		for _, statement := range statements {
			testenv.Check(t, server.Exec(t.Context(), statement))
		}
	}
	asRoot("CREATE DATABASE club", "GRANT ALL ON club.* TO herna@localhost IDENTIFIED BY '"+scratch.Password+"'")
	db := "--db=herna:" + scratch.Password + "@tcp(" + server.Addr + ")/club"

	wantRefusal(t, []string{"serve", db}, "innodb_flush_log_at_trx_commit=0.*set it to 1.*--db-accept-loss")
	testenv.Check(t, testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{db, "--db-accept-loss"}}).Stop())
	asRoot("ALTER TABLE club.games ENGINE = MyISAM", "SET GLOBAL binlog_format = STATEMENT")
	for range 2 { // the first changes nothing
		wantRefusal(t, []string{"doctor", db}, "ok database .*club at "+server.Addr,
			"FAIL durability .*commit=0.*set it to 1", "FAIL durability .*sync_binlog=0",
			"FAIL durability .*games.*not InnoDB", "FAIL writing .*binlog_format")
	}

	asRoot("SET GLOBAL innodb_flush_log_at_trx_commit = 1, binlog_format = ROW")
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{db, "--db-accept-loss=false"}})
	for deadline := time.Now().Add(time.Minute); !strings.Contains(hall.Output(), "sync_binlog=0, a power cut"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the log is silent about the risk that remains")
		}
	}
}

func TestDoctorTriesMail(t *testing.T) {
	t.Parallel()
	mail := []string{"doctor", "--smtp-addr=" + scratch.FreeAddr(), "--smtp-from=hall@club.example", "--smtp-user=hall", "--smtp-password=" + scratch.Password}
	wantRefusal(t, mail, "FAIL mail .*--public-url")
	wantRefusal(t, append(mail, "--public-url=http://"+scratch.FreeAddr()), "FAIL mail .*refused.*--smtp-addr")
}
