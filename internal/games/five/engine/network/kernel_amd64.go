//go:build !purego

package network

import "golang.org/x/sys/cpu"

// Without AVX2, as on many virtual servers, there is still SSE2.
var avx2 = cpu.X86.HasAVX2

func voice(f *Field, table []Row, now *Cells, changed []Cell) {
	if avx2 {
		voiceAVX2(f, table, now, changed)
	} else {
		voiceSSE2(f, table, now, changed)
	}
}

func listen(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool) {
	if avx2 {
		listenAVX2(f, table, cells, points, pool)
	} else {
		listenSSE2(f, table, cells, points, pool)
	}
}

func think(pool *Pool, h *head, bias *sums, thought *layers) int32 {
	if avx2 {
		return thinkAVX2(pool, h, bias, thought)
	}
	return thinkByLayer(pool, h, bias, thought)
}

func ask(thought *layers, h *head, query *Row) {
	if avx2 {
		askAVX2(thought, h, query)
	} else {
		askByLayer(thought, h, query)
	}
}

func rate(f *Field, query *Row, moves []int32) {
	if avx2 {
		rateAVX2(f, query, moves)
	} else {
		rateSSE2(f, query, moves)
	}
}

//go:noescape
func voiceAVX2(f *Field, table []Row, now *Cells, changed []Cell)

//go:noescape
func listenAVX2(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool)

//go:noescape
func thinkAVX2(pool *Pool, h *head, bias *sums, thought *layers) int32

//go:noescape
func askAVX2(thought *layers, h *head, query *Row)

//go:noescape
func rateAVX2(f *Field, query *Row, moves []int32)

//go:noescape
func voiceSSE2(f *Field, table []Row, now *Cells, changed []Cell)

//go:noescape
func listenSSE2(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool)

//go:noescape
func weigh(total *sums, inputs []int16, fans []fan)

//go:noescape
func rateSSE2(f *Field, query *Row, moves []int32)
