package network

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// These functions define the network's arithmetic. Those in assembly give the very same numbers.

// Sounds are worked on eight channels at a time, as the bytes of a word.
const (
	words           = Width / 8
	signs, evenOnes = 0x8080_8080_8080_8080, 0x00ff_00ff_00ff_00ff
)

func (s *Sound) bytes() *[Width]byte { return (*[Width]byte)(unsafe.Pointer(s)) } //nolint:gosec // int8 and byte are laid out alike

func (s *Sound) word(i int) uint64 { return binary.LittleEndian.Uint64(s.bytes()[i%words*8:]) }

func (s *Sound) put(i int, x uint64) { binary.LittleEndian.PutUint64(s.bytes()[i%words*8:], x) }

// addSaturating adds signed bytes, each stopping at -128 and 127.
func addSaturating(a, b uint64) uint64 {
	sum := (a&^signs + b&^signs) ^ (a^b)&signs
	overflows := (a ^ sum) &^ (a ^ b) & signs >> 7 * 0xff
	return sum ^ overflows&(sum^(a&signs>>7+^uint64(signs)))
}

func clip(x uint64) uint64 { return x &^ (x & signs >> 7 * 0xff) }

// mean, which rounds up, and greater take bytes that are not negative.
func mean(a, b uint64) uint64 { return (a + b + signs>>7) >> 1 &^ signs }

func greater(a, b uint64) uint64 { return b ^ (a^b)&(((a|signs)-b)&signs>>7*0xff) }

func voicePortable(f *Field, table []Row, now *Cells, changed []Cell) {
	for i := range changed {
		at := changed[i].At
		rows := &now[at].Rows
		a, b, c, d, knights := &table[rows[0]][0], &table[rows[1]][0], &table[rows[2]][0], &table[rows[3]][0], &table[rows[4]][0]
		for k := range words {
			lines := addSaturating(addSaturating(a.word(k), b.word(k)), addSaturating(c.word(k), d.word(k)))
			f.Voices[Margin+at].put(k, clip(addSaturating(lines, knights.word(k))))
		}
	}
}

// Hear gives what a cell hears along one of its lines.
func (f *Field) Hear(table []Row, cell *Cell, line int, heard *Sound) {
	at, step, row := Margin+int(cell.At), Steps[line], &table[cell.Rows[line]][1]
	a, b, c, d := &f.Voices[at-step], &f.Voices[at+step], &f.Voices[at-2*step], &f.Voices[at+2*step]
	for k := range words {
		heard.put(k, clip(addSaturating(addSaturating(row.word(k), mean(a.word(k), b.word(k))), mean(c.word(k), d.word(k)))))
	}
}

func (f *Field) echo(table []Row, cell *Cell) {
	var heard [len(Steps)]Sound
	for line := range heard {
		f.Hear(table, cell, line, &heard[line])
	}
	for k := range words {
		sum := table[cell.Rows[4]][1].word(k)
		for line := range heard {
			sum = addSaturating(sum, heard[line].word(k))
		}
		f.Echoes[cell.At].put(k, clip(sum))
	}
}

func listenPortable(f *Field, table []Row, cells *Cells, points []uint64, pool *Pool) {
	var totals [2 * words][2]uint64 // even and odd channels, in 16 bits each
	var maxima [2 * words]uint64
	for i, word := range points {
		for ; word != 0; word &= word - 1 {
			at := 64*i + bits.TrailingZeros64(word)
			f.echo(table, &cells[at])
			for part, sound := range [2]*Sound{&f.Voices[Margin+at], &f.Echoes[at]} {
				for k := range words {
					x, w := sound.word(k), part*words+k
					totals[w][0] += x & evenOnes
					totals[w][1] += x >> 8 & evenOnes
					maxima[w] = greater(maxima[w], x)
				}
			}
		}
	}
	for c := range Channels {
		pool[c], pool[Channels+c] = int16(totals[c/8][c%2]>>(c%8/2*16)), int16(uint8(maxima[c/8]>>(c%8*8)))<<maximumShift
	}
}

func weighPortable(total *sums, inputs []int16, fans []fan) {
	for i := range fans {
		x, y := int32(inputs[2*i]), int32(inputs[2*i+1])
		for j, w := range &fans[i] {
			total[j] += x*int32(w[0]) + y*int32(w[1])
		}
	}
}

func thinkByLayer(pool *Pool, h *head, bias *sums, thought *layers) (value int32) {
	totals := [2]sums{*bias, h.deepBias}
	inputs, fans := pool[:], h.mix[:]
	for layer := range thought {
		weigh(&totals[layer], inputs, fans)
		for j, sum := range &totals[layer] {
			thought[layer][j] = int16(max(0, min(math.MaxInt16, sum>>layerShift)))
			value += int32(thought[layer][j]) * int32(h.value[layer][j])
		}
		inputs, fans = thought[layer][:], h.deep[:]
	}
	return value
}

func askByLayer(thought *layers, h *head, query *Row) {
	for part, total := range h.queryBias {
		weigh(&total, thought[0][:], h.query[part][:])
		for c, sum := range &total {
			query[part][c] = int8(max(math.MinInt8, min(math.MaxInt8, sum>>queryShift)))
		}
	}
}

func ratePortable(f *Field, query *Row, moves []int32) {
	for i, at := range moves {
		var promise int32
		voice, echo := &f.Voices[Margin+at], &f.Echoes[at]
		for c := range Width {
			promise += int32(query[0][c])*int32(voice[c]) + int32(query[1][c])*int32(echo[c])
		}
		moves[i] += promise >> promiseShift << 10
	}
}
