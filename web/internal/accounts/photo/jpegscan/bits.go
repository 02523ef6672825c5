package jpegscan

// huffman is a table as B.2.4.2 stores it: how many codes have each length, and their values in order.
type huffman struct{ counts, values []byte }

// bits reads a scan's coded data. Once that has run out or made no sense, it gives zeros.
type bits struct {
	data    []byte
	current byte
	left    int // in current
	damaged bool
}

func (b *bits) bit() int32 {
	if b.left == 0 {
		switch {
		case len(b.data) > 0 && b.data[0] != 0xff:
			b.current, b.data = b.data[0], b.data[1:]
		case len(b.data) > 1 && b.data[1] == 0:
			b.current, b.data = 0xff, b.data[2:]
		default:
			b.current, b.damaged = 0, true
		}
		b.left = 8
	}
	b.left--
	return int32(b.current >> b.left & 1)
}

// signed reads a number of so many bits (F.2.2.1).
func (b *bits) signed(size byte) (value int32) {
	if size > 16 {
		b.damaged = true
		return 0
	}
	for range size {
		value = value<<1 | b.bit()
	}
	if size > 0 && value < 1<<(size-1) {
		value -= 1<<size - 1
	}
	return value
}

// symbol reads one Huffman code. Those of one length are consecutive numbers (annex C).
func (b *bits) symbol(table huffman) byte {
	var beyond, shorter int32 // how far the code is past the shorter ones, and how many those are
	for _, count := range table.counts {
		if beyond = beyond<<1 | b.bit(); beyond < int32(count) {
			return table.values[shorter+beyond]
		}
		beyond, shorter = beyond-int32(count), shorter+int32(count)
	}
	b.damaged = true
	return 0
}

// skipDetail passes over the 63 coefficients that follow a block's mean (F.2.2.2).
func (b *bits) skipDetail(table huffman) {
	const sixteenZeros = 0xf0
	for read := 0; read < 63; {
		symbol := b.symbol(table)
		zeros, size := symbol>>4, symbol&15
		if size == 0 && symbol != sixteenZeros {
			return
		}
		b.signed(size)
		read += int(zeros) + 1
	}
}

// restart goes on after the next restart marker.
func (b *bits) restart() {
	for b.left = 0; len(b.data) >= 2; b.data = b.data[1:] {
		if b.data[0] == 0xff && isRestart(b.data[1]) {
			b.data = b.data[2:]
			return
		}
	}
	b.damaged = true
}
