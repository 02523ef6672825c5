package testenv

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestXMPPServersComeBackOnTheirPorts(t *testing.T) {
	for _, kind := range []XMPPKind{Prosody, Ejabberd} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			server := NewXMPP(t, XMPPOptions{Kind: kind, DebianLimits: true})
			server.Kill()
			if server.listening(t.Context()) == nil {
				t.Fatal("still listening after kill -9")
			}
			Check(t, server.Start(t.Context()))
			Check(t, server.Stop())
		})
	}
}

func TestAPortStaysReservedWhileNothingListensOnIt(t *testing.T) {
	addr := FreeAddr()
	runtime.GC() // which closes a socket that nobody holds
	if reservation, err := net.ListenPacket("udp", addr); err == nil {
		_ = reservation.Close()
		t.Errorf("another program could reserve %s", addr)
	}
}

func TestMariaDBSparesOthersTables(t *testing.T) {
	shared := t.TempDir()
	t.Setenv("TMPDIR", shared)
	const table = "#sql-temptable-1-1-1.MAI"
	Check(t, WriteFiles(shared, map[string]string{table: ""}))
	NewDatabaseServer(t, MariaDB)
	if _, err := os.Stat(filepath.Join(shared, table)); err != nil {
		t.Errorf("another server's temporary table is gone: %v", err)
	}
}

func TestDriftedConfigurationIsAnError(t *testing.T) {
	_, err := installConfig("prosody.cfg.lua", t.TempDir(), "no such text", "")
	if err == nil || !strings.Contains(err.Error(), "no such text") {
		t.Fatalf("got %v", err)
	}
}
