package releases

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// release is a line of releases.txt. Its source and build are made on first use, from git's history.
type release struct {
	version, commit string
	source, binary  func() (string, error)
}

var (
	releases []release
	workshop string
)

func TestMain(m *testing.M) {
	list, err := os.ReadFile("releases.txt")
	if err == nil {
		workshop, err = os.MkdirTemp("", "herna-releases-")
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(workshop)
	for line := range strings.Lines(string(list)) {
		if fields := strings.Fields(line); !strings.HasPrefix(line, "#") {
			releases = append(releases, newRelease(fields[0], fields[1]))
		}
	}
	m.Run()
}

func newRelease(version, commit string) release {
	r, dir := release{version: version, commit: commit}, filepath.Join(workshop, version)
	r.source = sync.OnceValues(func() (string, error) {
		_, cloning := output("../..", "git", "clone", "--quiet", "--shared", "--no-checkout", ".", dir)
		_, checking := output(dir, "git", "checkout", "--quiet", "--detach", commit)
		return dir, cmp.Or(cloning, checking)
	})
	r.binary = sync.OnceValues(func() (string, error) {
		if _, err := r.source(); err != nil {
			return "", err
		}
		_, err := output(dir, "go", "build", "-ldflags=-s -w", "./cmd/herna")
		return filepath.Join(dir, "herna"), err
	})
	return r
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	if shallow, err := output(".", "git", "rev-parse", "--is-shallow-repository"); err != nil || shallow == "true\n" {
		t.Skip("skipped: the releases are built from git's history, which this copy lacks")
	}
	if len(releases) == 0 {
		t.Fatal("releases.txt lists no release")
	}
	for _, r := range releases {
		t.Run(r.version, func(t *testing.T) { test(t, r) })
	}
}

func (r release) file(name string) string { return filepath.Join("testdata", r.version, name) }

func output(dir string, argv ...string) (string, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, text)
	}
	return string(text), nil
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		testenv.Check(t, err)
		return value
	}
}
