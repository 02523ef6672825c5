//go:build !(amd64 || arm64) || purego

package network

func shift(pool *Pool, table []Row, were []Cell, now *Cells) { shiftPortable(pool, table, were, now) }

func think(pool *Pool, h *head, bias *[Hidden]int32, hidden *[Hidden]int16) int32 {
	return thinkPortable(pool, h, bias, hidden)
}

func ask(hidden *[Hidden]int16, h *head, query *Row) { askPortable(hidden, h, query) }

func rate(query *Row, table []Row, cells *Cells, moves []int32) {
	ratePortable(query, table, cells, moves)
}
