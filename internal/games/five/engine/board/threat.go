package board

// Threat is what a stone would make in all four directions together.
type Threat uint8

// Threats, weakest first. "Plus" means with something to follow it up.
const (
	Quiet Threat = iota
	Three
	ThreePlus
	DoubleThree
	Four
	FourPlus
	FourThree
	OpenFour // or two fours
	Five
	forbidden // counted apart, and never a threat
	threats   = 10
)

// legality is what shapes alone can tell of a black stone in renju.
type legality uint8

const (
	legal   legality = iota
	suspect          // two threes, either of which may be false
	foul
)

// cross holds a point's four shapes for one side, four bits each.
type cross uint16

func (x cross) along(d int) shape { return shape(x >> (4 * d) & 15) }

func (x cross) with(d int, s shape) cross { return x&^(15<<(4*d)) | cross(s)<<(4*d) }

func (x cross) classify(fouls bool) (Threat, legality) {
	var n [shapes]int
	for d := range 4 {
		n[x.along(d)]++
	}
	fours, threes := n[four]+n[openFour], n[openThree]+n[wideOpenThree]
	seeds := n[openTwo] + n[wideTwo] + n[widestTwo] + n[three] + n[wideThree]
	switch {
	case n[five] > 0:
		return Five, legal
	case fouls && (n[foulShape] > 0 || fours > 1):
		return Quiet, foul
	case fouls && threes > 1 && fours > 0:
		return FourPlus, suspect
	case fouls && threes > 1:
		return Three, suspect
	case n[openFour] > 0 || fours > 1:
		return OpenFour, legal
	case fours > 0 && threes > 0:
		return FourThree, legal
	case fours > 0:
		return Four + Threat(min(seeds, 1)), legal
	case threes > 1:
		return DoubleThree, legal
	case threes > 0:
		return Three + Threat(min(seeds, 1)), legal
	}
	return Quiet, legal
}
