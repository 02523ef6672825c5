package game

import "strings"

// Layout is how a board is drawn. The zero one has stones on crossings, and row 1 at the bottom.
type Layout string

const (
	// Squares has discs in green squares, and row 1 at the top.
	Squares Layout = "squares"
	// Goban is the zero layout with star points, on which people see no column i.
	Goban Layout = "goban"
)

// FromTop counts a row, which is counted from 0, from the top of the drawing.
func (l Layout) FromTop(row, size int) int {
	if l == Squares {
		return row
	}
	return size - 1 - row
}

// Column is the letter that people see on a column, which is counted from 0.
func (l Layout) Column(column int) string { return l.Shown(Point(column, 0))[:1] }

// Shown names a point as people see it. Any other word stays as it is.
func (l Layout) Shown(word string) string {
	if l != Goban || !isPoint(word) || word[0] < 'i' {
		return word
	}
	return string(word[0]+1) + word[1:]
}

// ShownAll is Shown for a list.
func (l Layout) ShownAll(words []string) string {
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = l.Shown(word)
	}
	return strings.Join(shown, " ")
}

// Meant is the inverse of Shown. A column that people do not see gives a point on no board.
func (l Layout) Meant(word string) string {
	switch {
	case l != Goban || !isPoint(word) || word[0] < 'i':
		return word
	case word[0] == 'i':
		return "z" + word[1:]
	}
	return string(word[0]-1) + word[1:]
}

func isPoint(word string) bool {
	return len(word) > 1 && word[0] >= 'a' && word[0] <= 'z' && strings.Trim(word[1:], "0123456789") == ""
}
