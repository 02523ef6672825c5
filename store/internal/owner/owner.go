// Package owner keeps a command that root runs from leaving files that the hall's user cannot write.
package owner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// MakeFolder makes a private folder and those above it. Each new one belongs to the owner of its parent.
func MakeFolder(dir string) error {
	dir = filepath.Clean(dir)
	parent := filepath.Dir(dir)
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return os.MkdirAll(dir, 0o700)
	}
	if err := MakeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return Hand(dir, parent)
}
