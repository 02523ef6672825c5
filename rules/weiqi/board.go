package weiqi

// board holds the points of each Colour, the empty ones under None.
type board [3]set

func (b *board) has(c Colour, p Point) bool { return p.On(maxSize) && b[c][p.Y]>>p.X&1 != 0 }

func (b *board) put(c Colour, points set) {
	for colour := range b {
		b[colour] = b[colour].without(points)
	}
	b[c] = b[c].or(points)
}

// place puts a stone on an empty point, and removes the opponent's chains that it leaves no liberty.
func (b *board) place(c Colour, at Point) (taken set) {
	b[None][at.Y] &^= 1 << at.X
	b[c][at.Y] |= 1 << at.X
	for _, p := range at.neighbours() {
		if !b.has(c.Other(), p) || b.breathes(p) {
			continue
		}
		if chain := (set{}); b.smothers(c.Other(), p, &chain) {
			b.put(None, chain)
			taken = taken.or(chain)
		}
	}
	return taken
}

// neighbours may lie off the board.
func (p Point) neighbours() [4]Point {
	return [...]Point{{p.X - 1, p.Y}, {p.X + 1, p.Y}, {p.X, p.Y - 1}, {p.X, p.Y + 1}}
}

// breathes tells whether an empty point is next to p.
func (b *board) breathes(p Point) bool {
	empty := &b[None]
	near := empty[p.Y]<<1 | empty[p.Y]>>1
	if p.Y > 0 {
		near |= empty[p.Y-1]
	}
	if p.Y < maxSize-1 {
		near |= empty[p.Y+1]
	}
	return near>>p.X&1 != 0
}

// smothers tells whether the chain through a stone has no liberty, and only then has gathered all of it.
func (b *board) smothers(c Colour, stone Point, chain *set) bool {
	if b.breathes(stone) {
		return false
	}
	chain[stone.Y] |= 1 << stone.X
	for _, p := range stone.neighbours() {
		if b.has(c, p) && chain[p.Y]>>p.X&1 == 0 && !b.smothers(c, p, chain) {
			return false
		}
	}
	return true
}

// smothered gives all stones of a colour whose chains have no liberty.
func (b *board) smothered(c Colour) set {
	return b[c].without(b[None].beside(b[c]).spread(b[c]))
}
