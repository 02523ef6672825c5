// Package disk tells how much room a disk has.
package disk

// Space is that of one disk, in bytes.
type Space struct {
	Free int64 // what a user without privileges may still write
	Size int64
}

// Reserve is the room that belongs to the games: a tenth of the disk, and at most 1 GiB.
func (s Space) Reserve() int64 { return min(s.Size/10, 1<<30) }

// Spare is the room beyond the reserve. It is negative on a disk that is nearly full.
func (s Space) Spare() int64 { return s.Free - s.Reserve() }
