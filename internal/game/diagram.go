package game

import (
	"maps"
	"slices"
	"strconv"
)

// Diagram is a picture of a board, or of the part around its centre.
type Diagram struct {
	Size    int
	Layout  Layout
	Reach   int   // how many lines to show on each side of the centre; 0 for all
	Zone    []int // as in a Prompt
	Stones  []Stone
	Marks   []Mark
	Strokes []Stroke
	// Territory is as in a View.
	Territory Stones
}

// Stone is a stone on the board, or one that is only offered or imagined.
type Stone struct {
	At, Colour, Label string
	Faint, Dead       bool
}

// Mark draws the eye to a point.
type Mark struct {
	At   string
	Kind MarkKind
}

// MarkKind is what a mark says.
type MarkKind int

// The marks.
const (
	Last    MarkKind = iota // a red ring
	Allowed                 // a green ring
	Noted                   // a small blue ring
	Barred                  // a cross
)

// Stroke joins the first and the last of some points.
type Stroke struct {
	Points []string
	Dashed bool
}

// Diagram draws a game as it stands: its stones, offers, latest move and deciding lines.
func (p *Play) Diagram(numbered bool) Diagram {
	view, board, labels := p.View(), p.Board(), map[string]string{}
	d := Diagram{Size: view.Size, Layout: view.Layout, Territory: view.Territory}
	for i := 0; numbered && i < len(p.Moves); i++ {
		labels[p.Moves[i]] = strconv.Itoa(i + 1)
	}
	for _, point := range slices.Sorted(maps.Keys(board)) {
		d.Stones = append(d.Stones, Stone{At: point, Colour: board[point], Label: labels[point], Dead: slices.Contains(view.Dead, point)})
	}
	for _, point := range view.Offers {
		d.Stones = append(d.Stones, Stone{At: point, Colour: "black", Label: strconv.Itoa(len(p.Moves) + 1), Faint: true})
	}
	last := len(p.Moves) - 1
	if p.Forced() {
		last--
	}
	if last >= 0 && len(view.Offers) == 0 {
		for point, colour := range p.Stones[last].All() {
			if colour == "" {
				d.Mark(Barred, point)
			} else if point == p.Moves[last] {
				d.Mark(Last, point)
			}
		}
	}
	if ending := EndingOf(p.Position); ending != nil {
		for _, line := range ending.Lines {
			d.Strokes = append(d.Strokes, Stroke{Points: line})
		}
	}
	return d
}

// Mark puts a mark on each of the points.
func (d *Diagram) Mark(kind MarkKind, points ...string) {
	for _, point := range points {
		d.Marks = append(d.Marks, Mark{point, kind})
	}
}

// Ending is how the board decided a game, as a page shows it.
type Ending struct {
	Result string     `json:"result"`
	End    string     `json:"end"`
	Foul   string     `json:"foul,omitempty"`
	Lines  [][]string `json:"lines"`
	Score  []float64  `json:"score,omitempty"`
}

// EndingOf is nil unless the board has decided.
func EndingOf(p Position) *Ending {
	outcome, view := p.Outcome(), p.View()
	if outcome.End == "" {
		return nil
	}
	e := &Ending{Result: outcome.Result, End: outcome.End, Lines: [][]string{}, Score: view.Score}
	if view.Foul != nil {
		e.Foul, e.Lines = view.Foul.Kind, view.Foul.Lines
	} else if view.Line != nil {
		e.Lines = [][]string{view.Line}
	}
	return e
}
