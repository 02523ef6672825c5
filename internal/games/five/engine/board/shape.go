package board

// shape is what a stone on an empty point would make along one line. Each is
// defined by the shapes that one more stone can turn it into; the wide ones
// have more ways to do so.
type shape uint8

const (
	dead shape = iota
	one
	openOne
	wideOne
	two
	openTwo
	wideTwo
	widestTwo
	three
	wideThree
	openThree
	wideOpenThree
	four
	openFour
	five
	foulShape // Black's overline, or two fours on one line, in renju
	shapes    = 16
)

// lineRule is how one side's lines are judged.
type lineRule uint8

const (
	exactlyFive lineRule = iota
	fiveOrMore
	withFouls
)

// A window is eleven points of a line, two bits each, with the point in
// question in the middle. Five either way is just enough to see an overline.
const (
	middle      = 5
	wall        = 3
	windowKeys  = 1 << 20
	lowBits     = 0x5555_5555_5555_5555
	withinFour  = 0x055154 // the low bit of each point up to four from the middle
	withinFive  = 0x155155
	ternaryKeys = 59049
)

// windowKey drops the middle point and everything beyond the window.
func windowKey(window uint64) uint32 {
	return uint32(window&0x3ff | window>>2&0xffc00)
}

// empties marks the low bit of each empty point.
func empties(window uint64) uint64 { return ^(window | window>>1) }

// allShapes judges every window of one side. Adding a stone raises the key,
// so going downwards finds each window's successors already judged.
func allShapes(rule lineRule) []shape {
	known := make([]shape, ternaryKeys)
	for key := ternaryKeys - 1; key >= 0; key-- {
		var points [10]int
		var next [shapes]int
		for i, unit := 0, 1; i < 10; i, unit = i+1, unit*3 {
			points[i] = key / unit % 3
			if points[i] == 0 && i > 0 && i < 9 {
				next[known[key+unit]]++
			}
		}
		run := 1
		for i := 4; i >= 0 && points[i] == 1; i-- {
			run++
		}
		for i := 5; i < 10 && points[i] == 1; i++ {
			run++
		}
		known[key] = judge(rule, run, &next)
	}
	return known
}

// judge names a shape from its unbroken run and the count of its successors.
func judge(rule lineRule, run int, next *[shapes]int) shape {
	switch {
	case run == 5, run > 5 && rule == fiveOrMore:
		return five
	case rule == withFouls && (run > 5 || next[five] > 1 && run < 4):
		return foulShape
	case next[five] > 0:
		return four + shape(min(next[five]-1, 1))
	case next[openFour] > 0:
		return openThree + shape(min(next[openFour]-1, 1))
	case next[four] > 0:
		return three + shape(min(next[four]/3, 1))
	}
	openThrees, openTwos := next[openThree]+next[wideOpenThree], next[openTwo]+next[wideTwo]+next[widestTwo]
	switch {
	case openThrees > 0:
		return openTwo + shape(min(max(openThrees-2, 0), 2))
	case next[three]+next[wideThree] > 0:
		return two
	case openTwos > 0:
		return openOne + shape(openTwos/6)
	case next[two] > 0:
		return one
	}
	return dead
}
