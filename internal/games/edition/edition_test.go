package edition

import (
	"maps"
	"testing"
	"testing/fstest"
)

func TestCodeAndWeightsMakeAnEditionButTestsDoNot(t *testing.T) {
	engine := fstest.MapFS{"review.go": {Data: []byte("a")}, "engine/search/node.go": {Data: []byte("b")}, "engine/board/renju.net": {Data: []byte("c")}}
	for file, counts := range map[string]bool{
		"review.go": true, "engine/search/node.go": true, "engine/board/renju.net": true, "engine/added/kernel.s": true,
		"engine/search/node_test.go": false, "engine/testdata/openings.txt": false,
	} {
		changed := maps.Clone(engine)
		changed[file] = &fstest.MapFile{Data: []byte("changed")}
		if differs := Of(changed)() != Of(engine)(); differs != counts {
			t.Errorf("a change of %s gives another edition: %t", file, differs)
		}
	}
}
