package game

import "slices"

// Holder says whose stone is on a point.
type Holder uint64

// The holders.
const (
	Nobody Holder = iota
	Mover         // the colour that is to move
	Waiter
)

// HolderOf tells whose a stone is, in any type of colour whose zero is an empty point.
func HolderOf[Colour comparable](stone, toMove Colour) Holder {
	var empty Colour
	switch stone {
	case empty:
		return Nobody
	case toMove:
		return Mover
	}
	return Waiter
}

// KeyOf is Position.Key for a square board, whose columns and rows are counted from 0.
func KeyOf(size int, at func(column, row int) Holder) uint64 {
	var images [8]uint64
	for i := range size * size {
		x, y := i%size, i/size
		holder := at(x, y)
		for k := 0; holder != Nobody && k < len(images); k++ {
			images[k] ^= scatter(uint64(y*size+x)<<2 | uint64(holder)) //nolint:gosec // on the board
			if x, y = size-1-y, x; k == 3 {                            // four quarter turns, a mirror, and four more
				x, y = y, x
			}
		}
	}
	return slices.Min(images[:]) ^ scatter(uint64(size)<<2) //nolint:gosec // a board's side
}

// scatter is the finaliser of SplitMix64, which stands in for a table of random numbers.
func scatter(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
