// Package edition names an engine by what it is made of, so that nobody has to remember to raise a number.
package edition

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// Of gives a game.Module's Edition: a digest of embedded code and weights, less their tests, taken when first asked for.
func Of(source fs.FS) func() string {
	return sync.OnceValue(func() string {
		digest := sha256.New()
		err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/testdata/") {
				return err
			}
			content, err := fs.ReadFile(source, path)
			_, _ = fmt.Fprintf(digest, "%s %x\n", path, sha256.Sum256(content))
			return err
		})
		if err != nil {
			panic(fmt.Sprintf("an engine's embedded source: %v", err))
		}
		return hex.EncodeToString(digest.Sum(nil)[:8])
	})
}
