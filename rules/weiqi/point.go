// Package weiqi holds the rules of the game of Go on 9, 13 and 19 lines, Japanese and Chinese.
// A Game plays by them, and counts a position once it is told which stones are dead.
package weiqi

import (
	"strconv"
	"strings"
)

// Point is a crossing of the board. X counts columns from the left and Y rows from the bottom, both from 0.
type Point struct{ X, Y int }

// Pass is the move that places no stone.
var Pass = Point{-1, -1}

const (
	labelCapitals = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
	nameLetters   = "abcdefghijklmnopqrstuvwxyz"
	labelLetters  = "abcdefghjklmnopqrstuvwxyz"
)

// String gives the name that programs use: the column's letter, i included, and the row; or "pass".
func (p Point) String() string {
	if p.On(maxSize) {
		return pointNames[p.X][p.Y]
	}
	return p.spell(nameLetters)
}

// pointNames spare each move of a replay an allocation.
var pointNames = func() (names [maxSize][maxSize]string) {
	for _, p := range wholeBoard(maxSize).points() {
		names[p.X][p.Y] = p.spell(nameLetters)
	}
	return names
}()

// Label gives the name that players and GTP use, in which the columns skip I.
func (p Point) Label() string { return p.spell(labelCapitals) }

func (p Point) spell(letters string) string {
	switch {
	case p == Pass:
		return "pass"
	case !p.On(len(letters)):
		return "(" + strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) + ")"
	}
	return letters[p.X:p.X+1] + strconv.Itoa(p.Y+1)
}

// On reports whether the point lies on a board of the given size.
func (p Point) On(size int) bool { return p.X >= 0 && p.X < size && p.Y >= 0 && p.Y < size }

// ParsePoint reads what String writes, in either case.
func ParsePoint(name string, size int) (Point, error) { return parse(name, nameLetters, size) }

// ParseLabel reads what Label writes, in either case.
func ParseLabel(name string, size int) (Point, error) { return parse(name, labelLetters, size) }

func parse(name, letters string, size int) (Point, error) {
	if strings.EqualFold(name, "pass") {
		return Pass, nil
	}
	if len(name) == 2 || len(name) == 3 {
		column := strings.IndexByte(letters, name[0]|0x20)
		row, err := strconv.Atoi(name[1:])
		switch p := (Point{column, row - 1}); {
		case err != nil || name[1] < '1' || column < 0:
		case !p.On(size):
			return Point{}, refuse(CodeOffBoard, nil, "%s is off the %d×%[2]d board", name, size)
		default:
			return p, nil
		}
	}
	return Point{}, refuse(CodeBadPoint, nil, "%.20q is not a point such as d4", name)
}

// ParsePoints reads a list of names as ParsePoint does.
func ParsePoints(names []string, size int) ([]Point, error) {
	points := make([]Point, len(names))
	for i, name := range names {
		var err error
		if points[i], err = ParsePoint(name, size); err != nil {
			return nil, err
		}
	}
	return points, nil
}

// Names gives each point's String.
func Names(points []Point) []string {
	names := make([]string, len(points))
	for i, p := range points {
		names[i] = p.String()
	}
	return names
}

// Colour is the colour of a stone or of a player.
type Colour int

// The colours. None is that of an empty point, and the winner of a draw.
const (
	None Colour = iota
	Black
	White
)

// Other gives the opponent's colour.
func (c Colour) Other() Colour { return [...]Colour{None, White, Black}[c] }

// String gives "black", "white" or "none".
func (c Colour) String() string { return [...]string{"none", "black", "white"}[c] }
