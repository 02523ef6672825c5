//go:build !purego

package network

func think(pool *Pool, h *head, bias *sums, thought *layers) int32 {
	return thinkByLayer(pool, h, bias, thought)
}

func ask(thought *layers, h *head, query *Row) { askByLayer(thought, h, query) }

//go:noescape
func voice(f *Field, table []Row, now *Cells, changed []Cell)

//go:noescape
func listen(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool)

//go:noescape
func weigh(total *sums, inputs []int16, fans []fan)

//go:noescape
func rate(f *Field, query *Row, moves []int32)
