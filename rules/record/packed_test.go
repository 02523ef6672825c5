package record

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestAPackedTreeIsTheTreeThatReadBuilds(t *testing.T) {
	tree := randomTree(rand.New(rand.NewPCG(5, 6)), wholeNodes+3*pageSize)
	// After the large tree come a line that is cut, and every kind of node.
	const rest = `(;B[aa];W[aa]C[cut];B[bb])(;B[ab]XT[2]C[slow];W[]HO[1];B[ac]XD[choose:black/3s {swap}];W[ad]LB[aa:x]))`
	sgf := strings.TrimSuffix(written(t, SGF, tree), ")\n")
	root, moves, _ := strings.Cut(sgf, "\n")
	for _, text := range []string{written(t, Lib, tree), root + "(" + moves + ")" + rest, root + "RU[freestyle]XO[swap](" + moves + ")" + rest} {
		file, err := Read(strings.NewReader(text), Options{})
		source, opening := Open(strings.NewReader(text), Options{})
		if err != nil || opening != nil {
			t.Fatal(err, opening)
		}
		for want, wantProblem := range file.All() {
			for got, gotProblem := range source.All() {
				if len(got.Nodes) != wholeNodes || got.nodeCount() != len(want.Nodes) || fmt.Sprint(gotProblem) != fmt.Sprint(wantProblem) || got.Check() != nil {
					t.Fatalf("%d of %d nodes, want %d; %v, want %v", len(got.Nodes), got.nodeCount(), len(want.Nodes), gotProblem, wantProblem)
				}
				for _, format := range []Format{SGF, Lib} {
					if written(t, format, got) != written(t, format, want) {
						t.Errorf("%s is written differently as %s", file.Format, format)
					}
				}
			}
		}
	}
}

func TestAFileOverTheLimitIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(maxBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err = Open(file, Options{})
	read, _ := file.Seek(0, io.SeekCurrent)
	if p, ok := errors.AsType[*Problem](err); !ok || p.Code != CodeTooLarge || read > 0 {
		t.Errorf("got %v after %d bytes", err, read)
	}
}

// wideLibrary answers each move with every point of the next row, to the given depth.
func wideLibrary(depth int) string {
	below := ""
	for y := depth - 1; y >= 0; y-- {
		var level strings.Builder
		for x := range usualSize {
			level.WriteByte(libMove(stone(rules.Point{X: x, Y: y})))
			level.WriteByte(flagIf(x < usualSize-1, libSibling) | flagIf(below == "", libLeaf))
			level.WriteString(below)
		}
		below = level.String()
	}
	return libHeader + below
}

// BenchmarkLargeLibrary shows the memory that a move of a tree takes, beside the file's own bytes.
func BenchmarkLargeLibrary(b *testing.B) {
	live := func() float64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc)
	}
	for b.Loop() {
		source, err := Open(strings.NewReader(wideLibrary(6)), Options{})
		if err != nil {
			b.Fatal(err)
		}
		before := live()
		for g, trouble := range source.All() {
			if trouble != nil {
				b.Fatal(trouble)
			}
			b.ReportMetric((live()-before)/float64(g.nodeCount()), "B/move")
			b.ReportMetric(float64(g.nodeCount()), "moves")
		}
	}
}
