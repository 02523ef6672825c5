package board

// PairsToWin is the number of captures that wins pente.
const PairsToWin = 5

// Pairs is the number of pairs that c has captured.
func (b *Board) Pairs(c Colour) int { return int(b.now.pairs[c&1]) }

// rays gives the three points either side of a window's middle, nearest in the low bits.
func rays(window uint64) (ahead, behind uint64) {
	return window >> 12 & 63, window>>8&3 | window>>4&12 | window&48
}

// flanked is the ray of two hostile stones followed by one of c.
func flanked(c Colour) uint64 { return 5*uint64(c.Other()+1) | uint64(c+1)<<4 }

// Contact is what a pente stone would do to the pairs around it.
type Contact struct {
	Takes   int8 // pairs captured
	Attacks int8 // hostile pairs newly open to capture
	Exposes int8 // own pairs newly open to capture
}

// contacts is indexed by the three points either side of the stone.
var contacts = func() (table [4096][2]Contact) {
	for key := range uint64(len(table)) {
		ahead, behind := rays(key&63<<4 | key>>6<<12)
		for c := Black; c <= White; c++ {
			own, hostile, t := uint64(c+1), uint64(c.Other()+1), &table[key][c]
			for _, ray := range [2][2]uint64{{ahead, behind}, {behind, ahead}} {
				next, back := ray[0]>>2&3, ray[1]&3
				switch {
				case ray[0] == flanked(c):
					t.Takes++
				case ray[0] == 5*hostile:
					t.Attacks++
				case ray[0]&3 == own && next+back == hostile && next*back == 0:
					t.Exposes++
				}
			}
		}
	}
	return table
}()

// Contacts tells what a stone of either side would do on the empty point p.
func (b *Board) Contacts(p Point) (sum [2]Contact) {
	for d := range 4 {
		window := b.window(p, d)
		for c, t := range &contacts[window>>4&63|window>>6&0xfc0] {
			sum[c].Takes += t.Takes
			sum[c].Attacks += t.Attacks
			sum[c].Exposes += t.Exposes
		}
	}
	return sum
}

// pairAt gives the two points next to p in one of the eight directions.
func pairAt(p Point, direction int) [2]Point {
	step := steps[direction&3] * Point(1-direction>>2*2)
	return [2]Point{p + step, p + 2*step}
}

func (b *Board) capture(p Point) {
	f, victim := b.now, b.turn.Other()
	for direction := range 8 {
		ray, behind := rays(b.window(p, direction&3))
		if direction >= 4 {
			ray = behind
		}
		if ray != flanked(b.turn) {
			continue
		}
		f.captured |= 1 << direction
		f.pairs[b.turn]++
		for _, q := range pairAt(p, direction) {
			b.flipStone(q, victim, 1)
			f.hash ^= stoneKeys[victim][q]
			b.admit(q)
			b.refresh(q)
		}
	}
}

// release puts back the stones that f's move captured.
func (b *Board) release(f *frame) {
	for direction := range 8 {
		if f.captured>>direction&1 != 0 {
			for _, q := range pairAt(f.move, direction) {
				b.flipStone(q, f.mover.Other(), -1)
			}
		}
	}
}
