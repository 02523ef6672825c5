package network

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// These functions define the network's arithmetic. Those in assembly give the very same numbers.

// The first layer works on eight channels at a time, as the bytes of a word.
const (
	words           = Channels / 8
	signs, evenOnes = 0x8080_8080_8080_8080, 0x00ff_00ff_00ff_00ff
)

func (r *Row) bytes() *[Channels]byte { return (*[Channels]byte)(unsafe.Pointer(r)) } //nolint:gosec // int8 and byte are laid out alike

func (r *Row) word(i int) uint64 { return binary.LittleEndian.Uint64(r.bytes()[i%words*8:]) }

// addSaturating adds signed bytes, each stopping at -128 and 127.
func addSaturating(a, b uint64) uint64 {
	sum := (a&^signs + b&^signs) ^ (a^b)&signs
	overflows := (a ^ sum) &^ (a ^ b) & signs >> 7 * 0xff
	return sum ^ overflows&(sum^(a&signs>>7+^uint64(signs)))
}

// Activate sums a cell's rows, and clips the sum.
func Activate(table []Row, cell *Cell, sum *Row) {
	a, b, c, d, knights := &table[cell.Rows[0]], &table[cell.Rows[1]], &table[cell.Rows[2]], &table[cell.Rows[3]], &table[cell.Rows[4]]
	for i := range words {
		x := addSaturating(addSaturating(addSaturating(a.word(i), b.word(i)), addSaturating(c.word(i), d.word(i))), knights.word(i))
		binary.LittleEndian.PutUint64(sum.bytes()[8*i:], x&^(x&signs>>7*0xff))
	}
}

func shiftPortable(pool *Pool, table []Row, were []Cell, now *Cells) {
	var sum Row
	var totals [2][words][2]uint64 // before and after; even and odd channels, in 16 bits each
	for i := range were {
		for when, cell := range [2]*Cell{&were[i], &now[were[i].At]} {
			Activate(table, cell, &sum)
			for w := range words {
				totals[when][w][0] += sum.word(w) & evenOnes
				totals[when][w][1] += sum.word(w) >> 8 & evenOnes
			}
		}
	}
	for c := range pool {
		lane := c % 8 / 2 * 16
		pool[c] += int16(totals[1][c/8][c%2]>>lane) - int16(totals[0][c/8][c%2]>>lane)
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
