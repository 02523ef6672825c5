package board

import "sync"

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

// entry is what a cross means: the threat under which it is counted in the low four bits,
// which is forbidden for a suspect three, and above them its legality.
type entry uint8

func (e entry) counted() Threat { return Threat(e & 15) }

func (e entry) legality() legality { return legality(e >> 4) }

func (e entry) threat() Threat {
	switch {
	case e.counted() != forbidden:
		return e.counted()
	case e.legality() == suspect:
		return Three
	}
	return Quiet
}

// makesFour reports whether the threat is a four or better.
func (e entry) makesFour() bool { return e.counted()-Four <= Five-Four }

type entryTable [1 << 16]entry

var (
	plainEntries = sync.OnceValue(func() *entryTable { return newEntryTable(false) })
	foulEntries  = sync.OnceValue(func() *entryTable { return newEntryTable(true) })
)

func entriesFor(rule Rule) [2]*entryTable {
	if rule == Renju {
		return [2]*entryTable{foulEntries(), plainEntries()}
	}
	return [2]*entryTable{plainEntries(), plainEntries()}
}

func newEntryTable(fouls bool) *entryTable {
	table := new(entryTable)
	for x := range table {
		threat, legality := cross(x).classify(fouls)
		if legality != legal && threat < Four {
			threat = forbidden
		}
		table[x] = entry(threat) | entry(legality)<<4
	}
	return table
}
