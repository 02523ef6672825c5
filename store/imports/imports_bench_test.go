package imports_test

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/imports"
)

// BenchmarkImport times the one transaction, for which moves on SQLite wait.
func BenchmarkImport(b *testing.B) {
	for _, size := range []int{400, 5000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s, members, serial := storetest.Open(b, store.Config{Dir: b.TempDir()}), make([]imports.Member, size), 0
			for b.Loop() {
				for i := range members {
					serial++
					members[i] = imports.Member{Line: i + 2, Nick: fmt.Sprint("Member", serial), Rating: 1000 + i%1500}
				}
				_, err := imports.Run(b.Context(), s, 0, members, false)
				testenv.Check(b, err)
			}
		})
	}
}
