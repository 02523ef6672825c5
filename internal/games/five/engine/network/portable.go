package network

import "math"

// These functions define the network's arithmetic. Those in assembly give the very same numbers.

// Activate sums a cell's rows, and clips the sum.
func Activate(table []Row, cell *Cell, sum *Row) {
	a, b, c, d, knights := &table[cell.Rows[0]], &table[cell.Rows[1]], &table[cell.Rows[2]], &table[cell.Rows[3]], &table[cell.Rows[4]]
	add := func(x, y int8) int8 { return saturate(int32(x) + int32(y)) }
	for i := range sum {
		sum[i] = max(0, add(add(add(a[i], b[i]), add(c[i], d[i])), knights[i]))
	}
}

func shiftPortable(pool *Pool, table []Row, were []Cell, now *Cells) {
	var before, after Row
	for i := range were {
		Activate(table, &were[i], &before)
		Activate(table, &now[were[i].At], &after)
		for c := range pool {
			pool[c] += int16(after[c] - before[c])
		}
	}
}

func thinkPortable(pool *Pool, h *head, bias *[Hidden]int32, hidden *[Hidden]int16) int32 {
	sums := *bias
	for i := range h.mix {
		x, y := int32(pool[2*i]), int32(pool[2*i+1])
		for j, w := range &h.mix[i] {
			sums[j] += x*int32(w[0]) + y*int32(w[1])
		}
	}
	return conclude(&sums, h, hidden)
}

func conclude(sums *[Hidden]int32, h *head, hidden *[Hidden]int16) (value int32) {
	for j, sum := range sums {
		hidden[j] = int16(max(0, min(math.MaxInt16, sum>>mixShift)))
		value += int32(hidden[j]) * int32(h.value[j])
	}
	return value
}

func askPortable(hidden *[Hidden]int16, h *head, query *Row) {
	sums := h.queryBias
	for i := range h.query {
		x, y := int32(hidden[2*i]), int32(hidden[2*i+1])
		for c, w := range &h.query[i] {
			sums[c] += x*int32(w[0]) + y*int32(w[1])
		}
	}
	narrow(&sums, query)
}

func narrow(sums *[Channels]int32, query *Row) {
	for c, sum := range sums {
		query[c] = saturate(sum >> queryShift)
	}
}

func ratePortable(query *Row, table []Row, cells *Cells, moves []int32) {
	var sum Row
	for i, at := range moves {
		Activate(table, &cells[at], &sum)
		var promise int32
		for c, q := range query {
			promise += int32(q) * int32(sum[c])
		}
		moves[i] += promise >> promiseShift << 10
	}
}
