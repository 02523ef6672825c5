package record

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/rules"
)

// A .pos file is the number of moves, then a byte for each: its point, counted along the rows from the top left.
const posCentre = usualSize * usualSize / 2

// isPos goes by the length, since the format has no signature. If the first byte
// could begin a text, the rest must also be a game: text repeats its bytes, and a game cannot.
func isPos(data string) bool {
	if len(data) < 2 || len(data) != 1+int(data[0]) {
		return false
	}
	if isControl(data[0]) {
		return true
	}
	points := []byte(data[1:])
	slices.Sort(points)
	if len(slices.Compact(points)) < len(points) {
		return false
	}
	return !utf8.ValidString(data) || data[1] == posCentre && !survey(data).surelyMoves()
}

func isControl(c byte) bool { return c < ' ' && !unicode.IsSpace(rune(c)) }

func (r *reader) readPos(data string) {
	g := &Game{Start: rules.Setup{Size: usualSize}}
	for i := 1; i < len(data) && r.spend(1); i++ {
		p := rules.Point{X: int(data[i]) % usualSize, Y: usualSize - 1 - int(data[i])/usualSize}
		if !p.On(usualSize) {
			r.finish(g, 0, notAPoint(data[i]).atMove(i))
			return
		}
		g.Append(stone(p), 0)
	}
	r.finish(g, 0, nil)
}

func notAPoint(move byte) *Problem {
	value := fmt.Sprintf("%#02x", move)
	return problem(rules.CodeOffBoard, value, "the byte %s is not a point", value)
}
