package game

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// View is what a position shows beside its moves. Its fields are those of a
// table's snapshot, and each game fills the ones that it has.
type View struct {
	Size   int    `json:"size"`
	Layout Layout `json:"layout,omitempty" ts:"'squares' | 'goban'"`
	Start  Stones `json:"start,omitempty"` // on the board before the first move

	Taken       []Capture `json:"taken,omitempty"`
	Pairs       []int     `json:"pairs,omitempty"`
	Discs       []int     `json:"discs,omitempty"`
	Offers      []string  `json:"offers,omitempty"`
	Declared    int       `json:"declared,omitempty"`
	OpeningName string    `json:"openingName,omitempty"`

	Setup     []string `json:"setup,omitempty"`     // Black's handicap stones, which are also in Start
	Prisoners []int    `json:"prisoners,omitempty"` // taken by Black and by White
	// Dead is not nil, and Territory has each point's owner, while stones are marked and once they are counted.
	Dead      []string `json:"dead,omitzero"`
	Territory Stones   `json:"territory,omitempty"`
	Marking   *Marking `json:"marking,omitempty"`
	// Resumed says that a player has returned to play, and nobody has moved since.
	Resumed bool `json:"resumed,omitempty"`
	// AllAlive says that the next two passes end the game, with no stone marked.
	AllAlive bool `json:"allAlive,omitempty"`

	Line  []string  `json:"line,omitempty"` // the stones that won
	Foul  *Foul     `json:"foul,omitempty"`
	Score []float64 `json:"score,omitempty"` // Black's and White's, once the game has ended by Count
}

// Count is the end of a game that was played out and counted.
const Count = "count"

// Cycle is the end, without a result, of a game that would repeat itself for ever.
const Cycle = "cycle"

// Scored writes the score as players do, such as 36–28; empty without one.
func (v View) Scored() string {
	if v.Score == nil {
		return ""
	}
	return fmt.Sprintf("%g–%g", v.Score[0], v.Score[1])
}

// Tally is what the players have gathered so far, Black's first. Its name is that of
// the field, and ends the keys of its messages. Both are zero if there is nothing to show.
func (v View) Tally() (name string, counts []int) {
	switch {
	case v.Pairs != nil:
		return "pairs", v.Pairs
	case v.Discs != nil:
		return "discs", v.Discs
	case v.Prisoners != nil:
		return "prisoners", v.Prisoners
	}
	return "", nil
}

// Capture lists the stones that the move at an index removed.
type Capture struct {
	Move   int      `json:"move"`
	Points []string `json:"points"`
}

// Foul explains a loss by a forbidden move.
type Foul struct {
	Kind  string     `json:"kind"`
	At    string     `json:"at"`
	Lines [][]string `json:"lines"`
}

// Stones lists changes to a board, such as "wm10 -l10 -k10": b or w for a
// stone, or - for none, and then the point.
type Stones string

// With adds points that now hold a stone of a colour, black or white, or with "" none.
func (s Stones) With(colour string, points ...string) Stones {
	for _, point := range points {
		if s != "" {
			s += " "
		}
		s += Stones(cmp.Or(colour, "-")[:1] + point)
	}
	return s
}

var colourOfLetter = [256]string{'b': "black", 'w': "white"}

// All gives each point with its colour, as With takes them.
func (s Stones) All() iter.Seq2[string, string] {
	return func(yield func(point, colour string) bool) {
		for change := range strings.FieldsSeq(string(s)) {
			if !yield(change[1:], colourOfLetter[change[0]]) {
				return
			}
		}
	}
}

// packed writes the colour of the stone on the move's own point, or a full stop for none, and then any
// other changes in brackets: "b", "w(-l10 -k10)". On a throttled link every byte of a move costs games.
func (m Move) packed() string {
	own, others := ".", string(m.Stones)
	if first, rest, _ := strings.Cut(others, " "); first != "" && first[1:] == m.Name {
		own, others = first[:1], rest
	}
	if others == "" {
		return own
	}
	return own + "(" + others + ")"
}

// Point names a point by its column and row, both counted from 0.
func Point(column, row int) string { return string(rune('a'+column)) + strconv.Itoa(row+1) }

// Locate is the inverse of Point.
func Locate(point string) (column, row int) {
	row, _ = strconv.Atoi(point[1:])
	return int(point[0] - 'a'), row - 1
}
