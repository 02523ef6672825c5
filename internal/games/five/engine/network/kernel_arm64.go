//go:build !purego

package network

func think(pool *Pool, h *head, bias *[Hidden]int32, hidden *[Hidden]int16) int32 {
	sums := *bias
	weigh(&sums, pool[:], &h.mix[0][0], Hidden)
	return conclude(&sums, h, hidden)
}

func ask(hidden *[Hidden]int16, h *head, query *Row) {
	sums := h.queryBias
	for first := 0; first < Channels; first += 32 {
		weigh((*[32]int32)(sums[first:]), hidden[:], &h.query[0][first], Channels)
	}
	narrow(&sums, query)
}

// weigh adds the inputs times their weights to 32 sums, of a layer that has so many outputs.
//
//go:noescape
func weigh(sums *[32]int32, inputs []int16, weights *[2]int16, outputs int)

//go:noescape
func shift(pool *Pool, table []Row, were []Cell, now *Cells)

//go:noescape
func rate(query *Row, table []Row, cells *Cells, moves []int32)
