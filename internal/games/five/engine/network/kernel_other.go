//go:build !(amd64 || arm64) || purego

package network

func voice(f *Field, table []Row, now *Cells, changed []Cell) { voicePortable(f, table, now, changed) }

func listen(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool) {
	listenPortable(f, table, cells, points, pool)
}

func weigh(total *sums, inputs []int16, fans []fan) { weighPortable(total, inputs, fans) }

func think(pool *Pool, h *head, bias *sums, thought *layers) int32 {
	return thinkByLayer(pool, h, bias, thought)
}

func ask(thought *layers, h *head, query *Row) { askByLayer(thought, h, query) }

func rate(f *Field, query *Row, moves []int32) { ratePortable(f, query, moves) }
