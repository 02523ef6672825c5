package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// namesIn gives a pattern's first group at each of its matches in a file of the checkout.
func namesIn(t *testing.T, file, pattern string) (names []string) {
	text, err := os.ReadFile(filepath.Join(checkout(t), file))
	testenv.Check(t, err)
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// builtIn lists the Go modules and npm packages in the program for some systems.
func builtIn(t *testing.T, systems ...string) []string {
	libraries := namesIn(t, "web/static/bundle/notices.txt", `(?m)^==== (\S+)$`)
	for _, system := range systems {
		listed := run(t, checkout(t), "env", "CGO_ENABLED=0", "GOOS="+system,
			"go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}module {{.Path}}{{end}}{{end}}", "./cmd/herna")
		for line := range strings.Lines(listed) {
			if module, ok := strings.CutPrefix(strings.TrimSpace(line), "module "); ok { // and not news of a download
				libraries = append(libraries, module)
			}
		}
	}
	slices.Sort(libraries)
	return slices.Compact(libraries)
}

func TestTheNoticesNameWhatIsBuiltIn(t *testing.T) {
	t.Parallel()
	named, built := namesIn(t, "docs/licences.md", "(?m)^\\| `(\\S+)` \\| \\w"), builtIn(t, "linux", "darwin", "windows")
	for _, library := range built {
		if !slices.Contains(named, library) {
			t.Errorf("add %s and its licence to docs/licences.md", library)
		}
	}
	for _, library := range named {
		if !slices.Contains(built, library) {
			t.Errorf("take %s out of docs/licences.md", library)
		}
	}
}
