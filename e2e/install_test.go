package e2e

import (
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// playsElsewhere runs an installed herna in a scratch folder, far from any source.
func playsElsewhere(t *testing.T, binary string, flags ...string) {
	t.Helper()
	hall := testenv.NewHerna(t, scratch.HernaOptions{Binary: binary, Flags: flags})
	v := visitHall(t, hall.URL, "")
	v.playAGame()
	script := regexp.MustCompile(`src="(/static/[^"]*room[^"]*)"`).FindStringSubmatch(v.fetch(hall.URL + "/play"))
	if script == nil || v.fetch(hall.URL+script[1]) == "" {
		t.Errorf("the playing room's script is not served (%q)", script)
	}
}

func commit(t *testing.T) string {
	root := checkout(t)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		t.Skip("skipped: not a git checkout")
	}
	return run(t, root, "git", "rev-parse", "HEAD")[:12]
}

func wantVersion(t *testing.T, binary, commit string) {
	t.Helper()
	version := run(t, t.TempDir(), binary, "version")
	if tagged := regexp.MustCompile(`^herna v\d+\.\d+\.\d+(\+dirty)? `); !strings.Contains(version, commit) && !tagged.MatchString(version) {
		t.Errorf("%q names neither a release nor the commit %s", version, commit)
	}
}

func TestGoInstallFromAClone(t *testing.T) {
	head, dir := commit(t), t.TempDir()
	run(t, dir, "git", "clone", "--quiet", "file://"+checkout(t), "clone")
	run(t, filepath.Join(dir, "clone"), "env", "GOBIN="+dir, "CGO_ENABLED=0", "go", "install", "-buildvcs=auto", "./cmd/herna")
	testenv.Check(t, os.RemoveAll(filepath.Join(dir, "clone")))
	wantVersion(t, filepath.Join(dir, "herna"), head)
	playsElsewhere(t, filepath.Join(dir, "herna"))
}

func TestDebianPackage(t *testing.T) {
	_, err := scratch.Program("dpkg-deb")
	testenv.Check(t, err)
	head, dir := commit(t), t.TempDir()
	t.Setenv("DEBFULLNAME", "Gomoku & Renju Club")
	t.Setenv("DEBEMAIL", "club@example.org")
	// Two builders, who differ in folder, time, zone and mask.
	const build = `umask $1 && git clone --quiet "file://$2" $3.git && TZ=$4 $3.git/deploy/dist.sh $3 linux/$5`
	sums := run(t, dir, "sh", "-c", build, "sh", "022", checkout(t), "dist", "UTC", runtime.GOARCH)
	run(t, dir, "sh", "-c", build, "sh", "077", checkout(t), "again", "Asia/Tokyo", runtime.GOARCH)
	run(t, filepath.Join(dir, "again"), "sha256sum", "--check", "../dist/SHA256SUMS")
	archive := regexp.MustCompile(`\S+\.tar\.gz`).FindString(sums)
	run(t, dir, "tar", "-xf", filepath.Join("dist", archive), "--strip-components=1", "--wildcards", "*/herna", "*/LICENSE", "*/herna-notices.txt")
	wantVersion(t, filepath.Join(dir, "herna"), head)
	run(t, dir, "cmp", "LICENSE", "dist.git/LICENSE")
	packages, _ := filepath.Glob(filepath.Join(dir, "dist", "*.deb"))
	if len(packages) != 1 {
		t.Fatalf("the packages are %v", packages)
	}
	if got := run(t, dir, "dpkg-deb", "--field", packages[0], "Maintainer"); got != "Gomoku & Renju Club <club@example.org>\n" {
		t.Errorf("the maintainer is %q", got)
	}
	run(t, dir, "dpkg-deb", "--raw-extract", packages[0], "root")
	root := filepath.Join(dir, "root")
	run(t, root, "md5sum", "--check", "DEBIAN/md5sums")
	for _, script := range []string{"postinst", "prerm", "postrm"} {
		run(t, root, "sh", "-n", "DEBIAN/"+script)
	}

	notices, err := os.ReadFile(filepath.Join(root, "usr/share/doc/herna/herna-notices.txt"))
	testenv.Check(t, err)
	run(t, root, "cmp", "../herna-notices.txt", "usr/share/doc/herna/herna-notices.txt")
	run(t, root, "grep", "--quiet", "^MIT License", "usr/share/doc/herna/copyright")
	run(t, root, "grep", "--quiet", "Bigelow & Holmes", "../herna-notices.txt") // the font in pictures of boards
	for _, library := range append(builtIn(t, "linux"), "Go") {
		if !regexp.MustCompile(`==== ` + regexp.QuoteMeta(library) + `( \S+)?\n\n(-- .*\n)?\s*[^=\s]`).Match(notices) {
			t.Errorf("the licence of %s is missing", library)
		}
	}

	unit, err := os.ReadFile(filepath.Join(root, "lib/systemd/system/herna.service"))
	testenv.Check(t, err)
	command := regexp.MustCompile(`(?m)^ExecStart=(\S+) serve --config (\S+)$`).FindStringSubmatch(string(unit))
	if command == nil {
		t.Fatalf("the unit does not start herna serve:\n%s", unit)
	}
	binary := filepath.Join(root, command[1])
	program, err := elf.Open(binary)
	testenv.Check(t, err)
	defer program.Close()
	if libraries, _ := program.ImportedLibraries(); len(libraries) > 0 {
		t.Errorf("the binary needs %v", libraries)
	}
	wantVersion(t, binary, head)
	playsElsewhere(t, binary, "--config="+filepath.Join(root, "usr/share/herna", filepath.Base(command[2])))
	t.Run("as a public hall", func(t *testing.T) { servesInPublic(t, binary) })
}

func TestAlertsUseMetricsThatExist(t *testing.T) {
	t.Parallel()
	addr := scratch.FreeAddr()
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{"--metrics-listen=" + addr}})
	metrics := visitHall(t, hall.URL, "").fetch("http://" + addr + "/metrics")
	for _, file := range []string{"deploy/alerts.yml", "docs/watching.md"} {
		text, err := os.ReadFile(filepath.Join(checkout(t), file))
		testenv.Check(t, err)
		names := regexp.MustCompile(`\bherna_[a-z]+_[a-z_]+`).FindAllString(string(text), -1)
		if len(names) == 0 {
			t.Errorf("%s names no metric", file)
		}
		for _, name := range names {
			if !regexp.MustCompile(`(?m)^(# TYPE )?` + name + `\b`).MatchString(metrics) {
				t.Errorf("%s names %s, which is not exported", file, name)
			}
		}
	}
}
