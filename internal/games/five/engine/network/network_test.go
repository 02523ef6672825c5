package network

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomNet has weights loud enough to be clipped at every stage, and a board of random cells.
func randomNet(random *rand.Rand, loudness float32) (*Weights, *Net, *Cells) {
	w, lines, cells := new(Weights), make([]Line, 300), new(Cells)
	for i := range w.All() {
		w.All()[i] = loudness * (2*random.Float32() - 1)
	}
	for i := range 2 * len(lines) {
		lines[i/2][i%2].Neighbourhood, lines[i/2][i%2].Shapes = uint16(random.IntN(Neighbourhoods)), uint16(random.IntN(256))
	}
	net := New(w, lines)
	for i := range cells {
		cells[i].At = uint16(i)
		for r := range cells[i].Rows {
			cells[i].Rows[r] = uint16(random.IntN(len(net.Table)))
		}
	}
	return w, net, cells
}

func TestEveryProcessorGivesTheSameNumbers(t *testing.T) { compareWithPlainGo(t) }

func compareWithPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, loudness := range []float32{0.1, 1, Most} {
		_, net, cells := randomNet(random, loudness)
		fields := new([2]Field)
		for round := range 50 {
			changed, points, moves := cells[random.IntN(700):][:6*round], make([]uint64, 11), make([]int32, 2*round)
			for i := range moves {
				moves[i] = random.Int32N(64 * int32(len(points)))
				points[moves[i]/64] |= 1 << (moves[i] % 64)
			}
			var pools [2]Pool
			voice(&fields[0], net.Table, cells, changed)
			listen(&fields[0], net.Table, cells, points, &pools[0])
			voicePortable(&fields[1], net.Table, cells, changed)
			listenPortable(&fields[1], net.Table, cells, points, &pools[1])
			if fields[0] != fields[1] || pools[0] != pools[1] {
				t.Fatalf("round %d: the fields differ, or the pools %v", round, pools)
			}

			h := &net.heads[round%2]
			totals := [2]sums{h.deepBias, h.deepBias}
			weigh(&totals[0], pools[0][:], h.mix[:])
			weighPortable(&totals[1], pools[0][:], h.mix[:])
			var thoughts [2]layers
			var queries [2]Row
			values := [2]int32{think(&pools[0], h, &h.bias[1][2][3], &thoughts[0]), thinkByLayer(&pools[0], h, &h.bias[1][2][3], &thoughts[1])}
			ask(&thoughts[0], h, &queries[0])
			askByLayer(&thoughts[1], h, &queries[1])
			rated := slices.Clone(moves)
			rate(&fields[0], &queries[0], rated)
			ratePortable(&fields[1], &queries[1], moves)
			if totals[0] != totals[1] || thoughts[0] != thoughts[1] || values[0] != values[1] || queries[0] != queries[1] || !slices.Equal(rated, moves) {
				t.Fatalf("round %d: sums %v, layers %v, values %v, queries %v, moves %v and %v", round, totals, thoughts, values, queries, rated, moves)
			}
		}
	}
}

func TestThePoolOfTheLargestBoardDoesNotWrapRound(t *testing.T) {
	_, net, cells := randomNet(rand.New(rand.NewPCG(3, 3)), 0.1)
	field, points, pool := new(Field), make([]uint64, 11), new(Pool)
	for i := range field.Voices {
		field.Voices[i][0], field.Voices[i][1] = math.MaxInt8, 1
	}
	for i := range points {
		points[i] = (1<<22 - 1) * (1<<Stride + 1)
	}
	if net.Listen(field, cells, points, pool); pool[0] != math.MaxInt16 || pool[1] != 22*22 {
		t.Errorf("the sums are %v", pool[:2])
	}
}

func TestAStoredNetworkHasTheSameTable(t *testing.T) {
	w, net, _ := randomNet(rand.New(rand.NewPCG(2, 2)), Most)
	var file bytes.Buffer
	if err := w.Write(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(bytes.NewReader(file.Bytes()[:file.Len()/2])); err == nil {
		t.Error("half a file was read")
	}
	read, err := Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(New(read, net.lines).Table, net.Table) {
		t.Error("the table has changed")
	}
	if off := read.Sides[1].Value[7] - w.Sides[1].Value[7]; max(off, -off) > 1.0/fileUnit {
		t.Errorf("a later weight is off by %v", off)
	}
}
