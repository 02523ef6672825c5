// Package testenv starts real servers for tests and benchmarks: MariaDB, MySQL,
// Prosody, ejabberd and herna itself, on free loopback ports, from scratch folders.
//
// Each Start function returns an error, for programs. Each New function is its
// twin for tests: it skips the test if the server is not installed (or fails it,
// under `make test`), and cleans up afterwards.
package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// requireEnv, when set, turns every skip for a missing program into a failure.
const requireEnv = "HERNA_TEST_REQUIRE"

// ErrMissing is wrapped by the error for a program that is not installed.
var ErrMissing = errors.New("not installed (`make test` installs it)")

// ErrNoMySQL is ErrMissing for the one server that Debian does not package.
// `make test` goes on without it where it cannot be installed; CI does not.
var ErrNoMySQL = fmt.Errorf("MySQL 8.4 is %w", ErrMissing)

// errNoProsody13 is like ErrNoMySQL: it can be had only on Debian 12.
var errNoProsody13 = fmt.Errorf("version 13 of Prosody is %w", ErrMissing)

// TB is the part of testing.TB used here, so that the benchmark does not link package testing.
type TB interface {
	Helper()
	Cleanup(func())
	Failed() bool
	Fatal(...any)
	Logf(string, ...any)
	Skip(...any)
}

// Check ends the test on an error. A missing program only skips it, except under `make test`.
func Check(t TB, err error) {
	t.Helper()
	optional := errors.Is(err, ErrNoMySQL) || errors.Is(err, errNoProsody13)
	switch {
	case errors.Is(err, ErrMissing) && os.Getenv(requireEnv) == "", optional && os.Getenv("CI") == "":
		t.Skip("skipped:", err)
	case err != nil:
		t.Fatal(err)
	}
}

// Program finds an installed program, also where Debian keeps servers out of a user's PATH.
func Program(name string) (string, error) {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is %w", name, ErrMissing)
}

// Root returns the top of the checkout that holds the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if filepath.Dir(dir) == dir {
			return "", errors.New("the working directory is not inside a checkout of Herna")
		}
		dir = filepath.Dir(dir)
	}
}

// adopt ties a server's life to a test's, and shows its last words if the test fails.
func adopt(t TB, p *Process) {
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the end of %s's output:\n%s", p.name, p.tail())
		}
		p.Close()
	})
}
