package scratch

import (
	"net"
	"runtime"
	"strings"
	"testing"
)

func TestAPortStaysReservedWhileNothingListensOnIt(t *testing.T) {
	addr := FreeAddr()
	runtime.GC() // which closes a socket that nobody holds
	if reservation, err := net.ListenPacket("udp", addr); err == nil {
		_ = reservation.Close()
		t.Errorf("another program could reserve %s", addr)
	}
}

func TestDriftedConfigurationIsAnError(t *testing.T) {
	_, err := InstallConfig("prosody.cfg.lua", t.TempDir(), "no such text", "")
	if err == nil || !strings.Contains(err.Error(), "no such text") {
		t.Fatalf("got %v", err)
	}
}
