package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

func TestXMPPServersComeBackOnTheirPorts(t *testing.T) {
	for _, kind := range []scratch.XMPPKind{scratch.Prosody, scratch.Ejabberd} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			server := NewXMPP(t, scratch.XMPPOptions{Kind: kind, DebianLimits: true})
			server.Kill()
			if scratch.Listening(t.Context(), server.ClientAddr) == nil {
				t.Fatal("still listening after kill -9")
			}
			Check(t, server.Start(t.Context()))
			Check(t, server.Stop())
		})
	}
}

func TestMariaDBSparesOthersTables(t *testing.T) {
	shared := t.TempDir()
	t.Setenv("TMPDIR", shared)
	const table = "#sql-temptable-1-1-1.MAI"
	Check(t, scratch.WriteFiles(shared, map[string]string{table: ""}))
	NewDatabaseServer(t, scratch.MariaDB)
	if _, err := os.Stat(filepath.Join(shared, table)); err != nil {
		t.Errorf("another server's temporary table is gone: %v", err)
	}
}
