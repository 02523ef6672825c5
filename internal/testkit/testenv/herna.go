package testenv

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

// BinaryEnv names the variable that holds the path of a herna already built.
const BinaryEnv = "HERNA_TEST_BINARY"

// Binary returns the path of herna, built from this checkout once per test binary or per `make test`.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(BinaryEnv); path != "" {
		return path, nil
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir, err := scratch.Folder("binary")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "herna")
	return path, scratch.RunTool(context.Background(), root, "go", "build", "-ldflags=-s -w", "-o", path, "./cmd/herna")
})

// NewHerna starts herna for one test, by default from Binary.
func NewHerna(t testing.TB, options scratch.HernaOptions) *scratch.Herna {
	t.Helper()
	var err error
	if options.Binary == "" {
		options.Binary, err = Binary()
		Check(t, err)
	}
	h, err := scratch.StartHerna(context.Background(), options)
	Check(t, err)
	adopt(t, h.Process)
	return h
}
