package wire_test

import (
	"testing"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// BenchmarkDiff makes the event of one move, as the referee does for each.
func BenchmarkDiff(b *testing.B) {
	before := wire.Table{Table: 1, Seq: 1, Step: 1, Status: wire.Playing, Turn: "Bob", Moves: []string{"h8"}, Clocks: []int64{9000, 9000}}
	after := before
	after.Seq, after.Step, after.Turn, after.Moves = 2, 2, "Ann", []string{"h8", "h9"}
	for b.Loop() {
		wire.Diff(&before, &after)
	}
}
