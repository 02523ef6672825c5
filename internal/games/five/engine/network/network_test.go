package network

import (
	"bytes"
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

func TestEveryProcessorGivesTheSameNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, loudness := range []float32{0.1, 1, Most} {
		_, net, cells := randomNet(random, loudness)
		for count := range 50 {
			were, moves := slices.Clone(cells[count:][:count]), make([]int32, count)
			for i := range were {
				were[i].At, moves[i] = uint16(random.IntN(len(cells))), random.Int32N(1024)
			}
			var pools [2]Pool
			var hidden [2][Hidden]int16
			var queries [2]Row
			h, rated := &net.heads[count%2], slices.Clone(moves)
			shift(&pools[0], net.Table, were, cells)
			value := think(&pools[0], h, &h.bias[1][2][3], &hidden[0])
			ask(&hidden[0], h, &queries[0])
			rate(&queries[0], net.Table, cells, rated)

			shiftPortable(&pools[1], net.Table, were, cells)
			portable := thinkPortable(&pools[1], h, &h.bias[1][2][3], &hidden[1])
			askPortable(&hidden[1], h, &queries[1])
			ratePortable(&queries[1], net.Table, cells, moves)
			if pools[0] != pools[1] || hidden[0] != hidden[1] || value != portable || queries[0] != queries[1] || !slices.Equal(rated, moves) {
				t.Fatalf("%d cells: pools %v, hidden %v, values %d and %d, queries %v, moves %v and %v", count, pools, hidden, value, portable, queries, rated, moves)
			}
		}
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
