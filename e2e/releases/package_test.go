package releases

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func buildDeb(t *testing.T, source string) string {
	t.Helper()
	dist := t.TempDir()
	must(output(source, "deploy/dist.sh", dist, "linux/"+runtime.GOARCH))(t)
	packages := must(filepath.Glob(filepath.Join(dist, "*.deb")))(t)
	if len(packages) != 1 {
		t.Fatalf("the packages are %v", packages)
	}
	return packages[0]
}

func TestThePackageInstallsUpgradesAndLeaves(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"dpkg", "setpriv", "ip", "ss", "curl"} {
		must(scratch.Program(program))(t)
	}
	if _, err := output(".", "unshare", "--mount", "--net", "true"); err != nil {
		t.Skip("skipped: installing the package needs root, and namespaces to do it in")
	}
	if _, err := os.Stat("/var/lib/herna"); err == nil {
		t.Skip("skipped: this machine has a hall of its own")
	}
	eachRelease(t, func(t *testing.T, r release) {
		old, current := buildDeb(t, must(r.source())(t)), buildDeb(t, "../..")
		_, err := output(".", "unshare", "--mount", "--net", "testdata/package.sh", t.TempDir(), old, current)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 77 {
			t.Skip("skipped: this system cannot be overlaid")
		}
		testenv.Check(t, err)
	})
}
