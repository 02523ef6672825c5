// Package scratch starts real servers to be thrown away, for `herna bench` and for tests:
// MariaDB, MySQL, Prosody, ejabberd and herna itself, on free loopback ports, from temporary folders.
package scratch

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/herna-hall/herna/deploy"
)

const scratchPrefix = "herna-scratch-"

// sweepScratch removes the folders of runs that were killed before they could.
var sweepScratch = sync.OnceFunc(func() {
	folders, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPrefix+"*"))
	for _, folder := range folders {
		var pid int
		if _, err := fmt.Sscanf(filepath.Base(folder), scratchPrefix+"%d-", &pid); err == nil && !alive(pid) {
			_ = os.RemoveAll(folder)
		}
	}
})

// Folder makes a folder that a later run removes, if this one does not.
func Folder(name string) (string, error) {
	sweepScratch()
	return os.MkdirTemp("", fmt.Sprintf("%s%d-%s-", scratchPrefix, os.Getpid(), name))
}

// WriteFiles writes each text under its name into dir.
func WriteFiles(dir string, files map[string]string) error {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// reservations hold each port that has been handed out, as a UDP socket of the same
// number, so that no other program of ours draws it while its server is down.
var reservations sync.Map

// FreeAddr returns a loopback address that nothing listens on. Its port is below
// the range of outgoing connections, so none takes it while a server is down.
func FreeAddr() string {
	const lowest, highest = 10000, 32000
	for range 1000 {
		addr := "127.0.0.1:" + strconv.Itoa(lowest+rand.IntN(highest-lowest))
		reservation, err := net.ListenPacket("udp", addr)
		if err != nil {
			continue
		}
		reservations.Store(addr, reservation)
		if listener, err := net.Listen("tcp", addr); err == nil {
			_ = listener.Close()
			return addr
		}
	}
	panic("scratch: cannot listen on 127.0.0.1")
}

// PortOf gives the port of an address.
func PortOf(addr string) string {
	return addr[strings.LastIndexByte(addr, ':')+1:]
}

// InstallConfig copies a file of deploy/ into dir, with each old text replaced by
// the new one after it. A text that is absent is an error: the file has drifted.
func InstallConfig(name, dir string, oldNew ...string) (string, error) {
	content, err := deploy.Files.ReadFile(name)
	if err != nil {
		return "", err
	}
	text := string(content)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			return "", fmt.Errorf("deploy/%s does not contain %q", name, oldNew[i])
		}
		text = strings.ReplaceAll(text, oldNew[i], oldNew[i+1])
	}
	path := filepath.Join(dir, name)
	return path, os.WriteFile(path, []byte(text), 0o600)
}
