package record

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

func TestASourceYieldsWhatReadFindsAsOftenAsAsked(t *testing.T) {
	for _, text := range []string{"h8 i9\nh8 h8\nb1 {one} {two} b2", sampleSGF + "(;B[zz])" + sampleSGFOfNodes, samplePlayOK, sampleLib} {
		file, err := Read(strings.NewReader(text), Options{})
		source, opening := Open(strings.NewReader(text), Options{})
		if err != nil || opening != nil {
			t.Fatal(err, opening)
		}
		for range source.All() {
			break
		}
		var got File
		source.All()(got.add)
		if written(t, SGF, got.Games...) != written(t, SGF, file.Games...) || fmt.Sprint(got.Problems) != fmt.Sprint(file.Problems) ||
			source.Count != len(file.Games)+len(file.Problems) || source.Format != file.Format {
			t.Errorf("%q: %d games of %s: %s and %v", text, source.Count, source.Format, outlines(got.Games), got.Problems)
		}
	}
}

// BenchmarkConvertManyGames shows that what is in memory at the last game is the file, and not its games.
func BenchmarkConvertManyGames(b *testing.B) {
	const line = "h8 i9 j10 a15 b14 c13 d12 e11 f10 k11 l12 m13 a1\n"
	var memory runtime.MemStats
	for b.Loop() {
		source, err := Open(strings.NewReader(strings.Repeat(line, maxGames)), Options{})
		if err != nil {
			b.Fatal(err)
		}
		out, _ := NewWriter(io.Discard, SGF, "")
		number := 0
		for g := range source.All() {
			if err := out.Add(g); err != nil {
				b.Fatal(err)
			}
			if number++; number == source.Count {
				runtime.GC()
				runtime.ReadMemStats(&memory)
			}
		}
	}
	b.ReportMetric(float64(len(line)*maxGames)/1e6, "file-MB")
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
}
