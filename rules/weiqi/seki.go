package weiqi

// eyesInSeki gives the points surrounded by groups that live without two eyes, against an opposing
// group that has none either. The written rule knows a seki by the neutral points left at the end,
// which would turn every group into one when players pass without filling them.
func (e *ending) eyesInSeki() (eyes set) {
	black, white := e.withoutTwoEyes(Black), e.withoutTwoEyes(White)
	for _, b := range black {
		reach := b.or(b.beside(e.surrounded[None]))
		for _, w := range white {
			if reach.touches(w) {
				eyes = eyes.or(b).or(w)
			}
		}
	}
	return eyes.and(e.living[None])
}

// withoutTwoEyes gives those groups of a colour, each with the points that it surrounds.
// Chains are one group if they share such points, or if one stone on a neutral point would join them.
func (e *ending) withoutTwoEyes(c Colour) (groups []set) {
	own := e.living[c].or(e.surrounded[c])
	rest, open := own, e.unsettled()
	for part := range own.parts() {
		if part.and(rest).empty() {
			continue
		}
		group := part
		for joined := part; !joined.empty(); group = group.or(joined) {
			rest = rest.without(joined)
			joined = group.beside(e.surrounded[None]).beside(rest).spread(rest)
		}
		eyes := 0
		for space := range group.and(e.surrounded[c]).parts() {
			eyes += e.eyesOf(space, c)
		}
		if eyes < 2 && !group.touches(open) {
			groups = append(groups, group)
		}
	}
	return groups
}

// unsettled gives the neutral regions that are more than liberties: those with a dead stone in
// them, or a point that touches no stone. A group beside one has a border left open, not a seki.
func (e *ending) unsettled() set {
	neutral := e.surrounded[None]
	liberties := e.living[Black].or(e.living[White]).beside(neutral).without(e.dead)
	return neutral.without(liberties).spread(neutral)
}

// eyesOf gives the number of eyes, up to two, that the owner of a surrounded space can make in it.
func (e *ending) eyesOf(space set, owner Colour) int {
	// Six points in a block are two eyes unless the opponent has played inside, and any seven are.
	const block = 6
	if n := space.count(); n > block || n == block && space.and(e.dead).empty() {
		return 2
	}
	sound := space
	for _, p := range space.points() {
		if setOf(p).beside(space).count() <= 1 && e.falseEye(p, owner) {
			sound = sound.without(setOf(p))
		}
	}
	for _, p := range sound.without(e.dead).points() {
		halves := 0
		for range sound.without(setOf(p)).parts() {
			halves++
		}
		if halves > 1 {
			return 2
		}
	}
	return min(sound.count(), 1)
}

// falseEye reports whether the opponent holds two of the point's diagonals, or one at the edge.
func (e *ending) falseEye(p Point, owner Colour) bool {
	held, edge := 0, 0
	for _, d := range []Point{{p.X - 1, p.Y - 1}, {p.X - 1, p.Y + 1}, {p.X + 1, p.Y - 1}, {p.X + 1, p.Y + 1}} {
		switch {
		case e.living[owner.Other()].has(d):
			held++
		case !e.living[owner].has(d) && !e.living[None].has(d):
			edge = 1
		}
	}
	return held+edge >= 2
}
