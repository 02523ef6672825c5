package kernel

import "github.com/herna-hall/herna/rules/reversi"

// Lanes is the number of patterns that are read from a board at once.
const Lanes = 48

// Indices has, for each pattern, its place in its bank of Weights.
type Indices [Lanes]uint16

// Reader turns a board into Indices. The assembly knows its layout.
type Reader struct {
	// Rows has what the mover's discs in a row add to each index. The other player's add twice that.
	Rows [reversi.Size][256]Indices
	// Empty has the indices of the empty board.
	Empty Indices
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
	*into = r.Empty
	for row := range r.Rows {
		mover, other := &r.Rows[row][uint8(b.Mover>>(8*row))], &r.Rows[row][uint8(b.Other>>(8*row))]
		for lane := range into {
			into[lane] += mover[lane] + 2*other[lane]
		}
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
