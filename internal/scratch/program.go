package scratch

import (
	"errors"
	"fmt"
	"os/exec"
)

// ErrMissing is wrapped by the error for a program that is not installed.
var ErrMissing = errors.New("not installed (`make test` installs it)")

// ErrNoMySQL is ErrMissing for the one server that Debian does not package.
// `make test` goes on without it where it cannot be installed; CI does not.
var ErrNoMySQL = fmt.Errorf("MySQL 8.4 is %w", ErrMissing)

// ErrNoProsody13 is like ErrNoMySQL: it can be had only on Debian 12.
var ErrNoProsody13 = fmt.Errorf("version 13 of Prosody is %w", ErrMissing)

// Program finds an installed program, also where Debian keeps servers out of a user's PATH.
func Program(name string) (string, error) {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is %w", name, ErrMissing)
}
