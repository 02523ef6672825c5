//go:build unix

package match

import (
	"os"
	"syscall"
)

// killGroup also reaches an engine that a script has started.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
