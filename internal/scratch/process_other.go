//go:build !linux

package scratch

import (
	"errors"
	"os"
	"syscall"
)

func dieWithParent() *syscall.SysProcAttr { return nil }

func alive(int) bool { return true }

func suspend(*os.Process, bool) error { return errors.ErrUnsupported }
