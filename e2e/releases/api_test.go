package releases

import (
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

// documented are the Go packages that the user docs show.
const documented = "./rules/..."

func TestTheDocumentedPackagesOnlyGrow(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		report := apidiff.ModuleChanges(publicAPI(t, must(r.source())(t)), publicAPI(t, "../.."))
		for _, change := range report.Changes {
			if !change.Compatible {
				t.Error(change.Message)
			}
		}
	})
}

func publicAPI(t *testing.T, root string) *apidiff.Module {
	config := &packages.Config{Context: t.Context(), Dir: root, Mode: packages.NeedName | packages.NeedTypes}
	loaded := must(packages.Load(config, documented))(t)
	if len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load %s in %s", documented, root)
	}
	module := &apidiff.Module{Path: "github.com/herna-hall/herna"}
	for _, p := range loaded {
		if !strings.Contains(p.PkgPath, "/internal/") {
			module.Packages = append(module.Packages, p.Types)
		}
	}
	return module
}
