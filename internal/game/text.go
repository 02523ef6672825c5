package game

import (
	"fmt"
	"strings"
)

// Letter stands for a colour in a board drawn as text.
func Letter(colour string) byte { return map[string]byte{"black": 'X', "white": 'O'}[colour] }

// Text draws a diagram in lines of a fixed width. The latest stone is in
// brackets, an offered one is a question mark, and a Noted point is a plus.
// A dead stone is in lower case, and an empty point of territory is b or w.
func (d Diagram) Text() string {
	const margin = len("19 ")
	rows := make([][]byte, d.Size)
	letters := []byte(strings.Repeat(" ", margin-1))
	for i := range d.Size {
		rows[d.Layout.FromTop(i, d.Size)] = fmt.Appendf(nil, "%2d%s ", i+1, strings.Repeat(" .", d.Size))
		letters = append(letters, ' ', d.Layout.Column(i)[0])
	}
	put := func(point string, offset int, sign byte) {
		column, row := Locate(point)
		rows[d.Layout.FromTop(row, d.Size)][margin+2*column+offset] = sign
	}
	for point, colour := range d.Territory.All() {
		put(point, 0, colour[0])
	}
	for _, stone := range d.Stones {
		if put(stone.At, 0, Letter(stone.Colour)); stone.Faint {
			put(stone.At, 0, '?')
		} else if stone.Dead {
			put(stone.At, 0, Letter(stone.Colour)+'a'-'A')
		}
	}
	for _, mark := range d.Marks {
		switch mark.Kind {
		case Last:
			put(mark.At, -1, '(')
			put(mark.At, 1, ')')
		case Noted:
			put(mark.At, 0, '+')
		}
	}
	lines := []string{string(letters)}
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(string(row), " "))
	}
	return strings.Join(append(lines, lines[0]), "\n")
}
