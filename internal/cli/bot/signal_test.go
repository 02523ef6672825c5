package bot

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// wantNoProcess takes one that only waits to be reaped for gone.
func (m *member) wantNoProcess(program script) {
	for pid := range strings.FieldsSeq(program.read("pids") + program.read("grandchild")) {
		m.until("process "+pid+" has ended", func() bool {
			state, _ := exec.CommandContext(m.ctx, "ps", "-o", "stat=", "-p", pid).Output()
			return m.ctx.Err() == nil && (len(state) == 0 || bytes.Contains(state, []byte("Z")))
		})
	}
}

// signalled runs the command itself, and interrupts it while its program hangs.
func signalled(m *member) {
	program, keyFile := newScript(m.T), filepath.Join(m.TempDir(), "key")
	m.must(os.WriteFile(keyFile, []byte("\ufeff"+m.key+" \r\n"), 0o600))
	argv := m.herna("bot", "--hall", m.hall.URL, "--key-file", keyFile, "--log-level", "debug", "--engine", os.Args[0]+" scripted", "--", program.folder)
	var log bytes.Buffer
	command := exec.CommandContext(m.ctx, argv[0], argv[1:]...)
	command.Env, command.Stderr = append(os.Environ(), "HERNA_KEY="+m.key, "COPY="+m.key, "HERNA_DB=secret", "THREADS=2"), &log
	m.must(command.Start())
	m.awaitBot(true)
	m.begin(plainGomoku)
	m.turn()
	program.commit("hang")
	m.send(commandFor(m.turn(), "a1"))
	m.until("the program hangs", func() bool { return program.read("grandchild") != "" })
	m.must(command.Process.Signal(os.Interrupt))
	m.must(command.Wait())
	m.wantNoProcess(program)
	if given := program.read("environment"); strings.Contains(given+log.String(), m.key) || strings.Contains(given, "HERNA_") || !strings.Contains(given, "THREADS=2") {
		m.Errorf("the program's environment or the log is wrong; the log is\n%s", &log)
	}
	if t, err := m.tab.State(m.ctx, m.table); err != nil || t.End != "" {
		m.Errorf("the game did not wait: %q, %v", t.End, err)
	}
}
