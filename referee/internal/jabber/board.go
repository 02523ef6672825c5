package jabber

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

var stoneLetters = map[string]byte{"black": 'X', "white": 'O'}

// textBoard draws a diagram as a block that clients set in a fixed width (XEP-0393).
// The latest stone is in brackets, and an offered one is a question mark.
func textBoard(d game.Diagram) string {
	const margin = len("19 ")
	rows := make([][]byte, d.Size)
	letters := strings.Repeat(" ", margin-1)
	for i := range d.Size {
		rows[i] = fmt.Appendf(nil, "%2d%s ", i+1, strings.Repeat(" .", d.Size))
		letters += " " + game.Point(i, 0)[:1]
	}
	put := func(point string, offset int, sign byte) {
		column, row := game.Locate(point)
		rows[row][margin+2*column+offset] = sign
	}
	for _, stone := range d.Stones {
		if put(stone.At, 0, stoneLetters[stone.Colour]); stone.Faint {
			put(stone.At, 0, '?')
		}
	}
	for _, mark := range d.Marks {
		if mark.Kind == game.Last {
			put(mark.At, -1, '(')
			put(mark.At, 1, ')')
		}
	}
	lines := []string{"```", letters}
	for row := d.Size - 1; row >= 0; row-- {
		lines = append(lines, strings.TrimRight(string(rows[row]), " "))
	}
	return joinLines(append(lines, letters, "```")...)
}
