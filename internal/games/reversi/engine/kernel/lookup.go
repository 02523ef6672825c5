package kernel

import "github.com/herna-hall/herna/rules/reversi"

// Lanes is the number of patterns that are read from a board at once.
const Lanes = 48

// Indices has, for each pattern, its place in its bank of Weights.
type Indices [Lanes]uint16

// Packed is Indices with four lanes to a word, so that one addition serves four. No sum may overflow its lane.
type Packed [Lanes / 4]uint64

// Add adds to one lane.
func (p *Packed) Add(lane, amount int) { p[lane/4] += uint64(amount) << (lane % 4 * 16) }

// Reader turns a board into Indices. The assembly knows its layout.
type Reader struct {
	// Rows has what the mover's discs in a row add to each index. The other player's add twice that.
	Rows [reversi.Size][256]Packed
	// Empty has the indices of the empty board.
	Empty Packed
}

// Weights has three banks, since a 16-bit index cannot reach all patterns. The assembly knows which lanes use each.
type Weights [3][1 << 16]int16

// Bank gives the bank of a lane.
func Bank(lane int) int {
	switch {
	case lane < 4:
		return 0
	case lane < 12:
		return 1
	}
	return 2
}

// MobilityLane is the first of the last two lanes, whose indices grow by the numbers of the mover's and the other's moves.
const MobilityLane = Lanes - 2

func (r *Reader) read(b reversi.Board, moves reversi.Squares, into *Indices) {
	sums := r.Empty
	for row := range r.Rows {
		mover, other := &r.Rows[row][uint8(b.Mover>>(8*row))], &r.Rows[row][uint8(b.Other>>(8*row))]
		for i := range sums {
			sums[i] += mover[i] + 2*other[i]
		}
	}
	for i, sum := range &sums {
		into[4*i], into[4*i+1], into[4*i+2], into[4*i+3] = uint16(sum), uint16(sum>>16), uint16(sum>>32), uint16(sum>>48)
	}
	into[MobilityLane] += uint16(moves.Count())
	into[MobilityLane+1] += uint16(reversi.Board{Mover: b.Other, Other: b.Mover}.Moves().Count())
}

func (w *Weights) sum(indices *Indices) (total int) {
	for lane, index := range indices {
		total += int(w[Bank(lane)][index])
	}
	return total
}
