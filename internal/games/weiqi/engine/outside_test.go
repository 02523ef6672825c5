package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

// BenchmarkDeadStones gives the share of real games whose dead stones are all found, and no others.
func BenchmarkDeadStones(b *testing.B) {
	lines, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("HERNA_TEST_DATA"), "../../../../../shared/data"), "reversi-go/go-games.jsonl"))
	if err != nil {
		b.Skip("no outside data: set HERNA_TEST_DATA to a folder that holds reversi-go/go-games.jsonl")
	}
	e, right, all := New(1), 0, 0
	for line := range bytes.Lines(lines) {
		var record struct {
			Size               int
			Setup, Moves, Dead []string
		}
		if err := json.Unmarshal(line, &record); err != nil {
			b.Fatal(err)
		}
		g := replayed(b, weiqi.Settings{Size: record.Size, Rules: weiqi.Japanese, Handicap: len(record.Setup), Black: points(b, record.Setup...)}, record.Moves...)
		got, want := weiqi.Names(e.Judge(b.Context(), g, game.Effort{Time: 2 * time.Second}).Dead), record.Dead
		slices.Sort(got)
		slices.Sort(want)
		if all++; slices.Equal(got, want) {
			right++
		}
	}
	b.ReportMetric(float64(right), "right")
	b.ReportMetric(float64(all), "games")
}
