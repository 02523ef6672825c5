// Package testenv gives tests real servers, by way of package scratch. Each New function skips
// the test if its server is not installed (or fails it, under `make test`), and cleans up afterwards.
package testenv

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

// requireEnv, when set, turns every skip for a missing program into a failure.
const requireEnv = "HERNA_TEST_REQUIRE"

// Check ends the test on an error. A missing program only skips it, except under `make test`.
func Check(t testing.TB, err error) {
	t.Helper()
	optional := errors.Is(err, scratch.ErrNoMySQL) || errors.Is(err, scratch.ErrNoProsody13)
	switch {
	case errors.Is(err, scratch.ErrMissing) && os.Getenv(requireEnv) == "", optional && os.Getenv("CI") == "":
		t.Skip("skipped:", err)
	case err != nil:
		t.Fatal(err)
	}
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
			return "", errors.New("the working directory is not inside a checkout of scratch.Herna")
		}
		dir = filepath.Dir(dir)
	}
}

// adopt ties a server's life to a test's, and shows its last words if the test fails.
func adopt(t testing.TB, p *scratch.Process) {
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the end of %s's output:\n%s", p.Name, p.Tail())
		}
		p.Close()
	})
}
