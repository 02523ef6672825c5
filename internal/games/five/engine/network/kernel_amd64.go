//go:build !purego

package network

import "golang.org/x/sys/cpu"

var vector = cpu.X86.HasAVX2

func shift(pool *Pool, table []Row, were []Cell, now *Cells) {
	if vector {
		shiftAVX2(pool, table, were, now)
	} else {
		shiftPortable(pool, table, were, now)
	}
}

func think(pool *Pool, h *head, bias *[Hidden]int32, hidden *[Hidden]int16) int32 {
	if vector {
		return thinkAVX2(pool, h, bias, hidden)
	}
	return thinkPortable(pool, h, bias, hidden)
}

func ask(hidden *[Hidden]int16, h *head, query *Row) {
	if vector {
		askAVX2(hidden, h, query)
	} else {
		askPortable(hidden, h, query)
	}
}

func rate(query *Row, table []Row, cells *Cells, moves []int32) {
	if vector {
		rateAVX2(query, table, cells, moves)
	} else {
		ratePortable(query, table, cells, moves)
	}
}

//go:noescape
func shiftAVX2(pool *Pool, table []Row, were []Cell, now *Cells)

//go:noescape
func thinkAVX2(pool *Pool, h *head, bias *[Hidden]int32, hidden *[Hidden]int16) int32

//go:noescape
func askAVX2(hidden *[Hidden]int16, h *head, query *Row)

//go:noescape
func rateAVX2(query *Row, table []Row, cells *Cells, moves []int32)
