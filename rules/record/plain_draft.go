package record

import (
	"regexp"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// draft is a game of a plain file that the next line may continue.
type draft struct {
	game    *Game
	line    int
	text    string // its first line
	trouble *Problem
	latest  plainLine // its last line so far
	follows bool      // it is bare moves, on the line after another game's bare moves
	joins   bool      // Options.Join
	count   numbering
}

// openingNames are renju's, which look like points.
var openingNames = regexp.MustCompile(`^([DI](1[0-3]|[1-9])\b\W*){1,3}(\(.*)?$`)

var renjuCentre = stone(rules.Point{X: usualSize / 2, Y: usualSize / 2})

// continuedBy reports whether the next line goes on with this game. Each line is a game, but numbered moves wrap.
func (d *draft) continuedBy(line string, next plainLine, adjacent bool) bool {
	before := d.latest
	switch {
	case before.scored || before.numeric:
		return false
	case next.numbers > 0 && next.first == fifth && d.count.stride == 1 && d.count.last == fifth-1 && before.tail == 1,
		next.numbers > 0 && (next.first == fifth || next.first == fifth+1) && d.count.atFifth():
		return true // with offers of the fifth move
	case before.numbers > 0 && next.numbers > 0:
		// Numbers with more than a pair of moves each count games, not moves.
		return before.tail <= 2 && next.tail <= 2 && next.first > before.last
	case before.numbers > 0:
		return adjacent && before.tail+next.moves <= 2 && (before.tail == 0 || !openingNames.MatchString(line))
	case before.coloured() && before.moves == 1 && next.coloured() && next.moves == 1:
		return adjacent && next.numbers == 0
	default:
		return adjacent && d.joins && next.numbers == 0
	}
}

// claims reports whether a line that looks like prose is rather this game's next
// move, mistyped or with a remark. As a title, it would cut the game in two unnoticed.
func (d *draft) claims(line string, adjacent bool) bool {
	next := survey(line)
	if next.leading == 0 && next.words == 0 && next.numbers == 0 && span(line, isLetter) > 0 {
		next.moves, next.leading = 1, 1
	}
	return next.leading > 0 && d.continuedBy(line, next, adjacent)
}

// takesRemark reports whether a line is only a "swap" or a "resign" in a game that runs over several lines.
func (d *draft) takesRemark(line string) bool {
	next := survey(line)
	return next.moves == 0 && next.remarks > 0 && next.words == next.remarks && d.continuedBy(line, next, true)
}

// namesOpeningOf reports whether this is no game, but a line such as "D4" above one that opens as renju does.
func (d *draft) namesOpeningOf(moves string, next plainLine) bool {
	if d.trouble != nil || d.latest.moves != len(d.game.Nodes) || next.moves < fewestInARow && next.numbers == 0 || !openingNames.MatchString(d.text) {
		return false
	}
	for t := range tokens(moves) {
		if t.kind == actionToken {
			return t.action == renjuCentre
		}
	}
	return false
}

// mayBeTitle reports whether the game is only a line such as "D4" or "d4 2024". One move as plain is written is a game.
func (d *draft) mayBeTitle() bool {
	nodes := d.game.Nodes
	if d.trouble != nil || d.latest.scored || d.latest.moves != len(nodes) {
		return false
	}
	return len(nodes) == 1 && (d.latest.tail == 0 || !strings.Contains(d.text, nodes[0].Action.String())) || openingNames.MatchString(d.text)
}
