package board

import "math/bits"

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

// Takes is the number of pairs that a stone of c would capture on the empty point p.
func (b *Board) Takes(c Colour, p Point) (pairs int) {
	for d := range 4 {
		ahead, behind := rays(b.window(p, d))
		for _, ray := range [2]uint64{ahead, behind} {
			if ray == flanked(c) {
				pairs++
			}
		}
	}
	return pairs
}

// capturing marks the low bit of each point of a line where c would capture.
func capturing(line uint64, c Colour) uint64 {
	own, hostile := line&^(line>>1), line>>1&^line
	if c == White {
		own, hostile = hostile, own
	}
	return lowBits & empties(line) & (hostile>>2&(hostile>>4)&(own>>6) | hostile<<2&(hostile<<4)&(own<<6))
}

func (b *Board) watchPairs(p Point) {
	for d := range 4 {
		i, _ := locate(p, d)
		word, line := &b.pairLines[i>>6&3], b.lines[i&255]
		if *word &^= 1 << (i & 63); capturing(line, Black)|capturing(line, White) != 0 {
			*word |= 1 << (i & 63)
		}
	}
}

// Captures adds to a set the points where c would capture, and gives the most pairs that one stone takes.
func (b *Board) Captures(c Colour, points *Set) (most int) {
	for d, word := range b.pairLines {
		for ; word != 0; word &= word - 1 {
			line := d<<6 + bits.TrailingZeros64(word)
			for found := capturing(b.lines[line], c); found != 0; found &= found - 1 {
				p := pointOn(line, bits.TrailingZeros64(found)/2-middle)
				points.Add(p)
				most = max(most, b.Takes(c, p))
			}
		}
	}
	return most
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
			b.refresh(q, -knightStep(victim))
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
