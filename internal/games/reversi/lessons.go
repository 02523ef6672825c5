package reversi

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

// lessons have each diagram worked out by the code that referees the games.
type lessons struct{}

// example is the position after some moves. It marks the next legal ones, or else the discs that the last one turned.
type example struct {
	key, moves string
	legal      bool
}

const (
	beforeWipeOut = "e6 f4 e3 f6 g5 d6 e7 f5"
	beforeCorner  = "d3 c3 b3 b2 f5 a3"
)

var (
	firstMove = example{"flip", "f5", false}
	chapters  = []struct {
		key      string
		examples []example
	}{
		{"play", []example{{"start", "", true}, firstMove}},
		{"end", []example{{"pass", beforeCorner + " a1 c1", true}, {"wipe-out", beforeWipeOut + " c5", false}}},
		{"tips", []example{{"corner", beforeCorner + " a1", false}}},
	}
)

func (lessons) Emblem(w game.Words) (game.Figure, error) {
	return example{firstMove.key, beforeWipeOut, true}.figure(w)
}

func (lessons) Rules(w game.Words) (sections []game.Section, err error) {
	for _, c := range chapters {
		s := game.Section{ID: c.key, Title: w.T("learn.chapter." + c.key), Paragraphs: w.Paragraphs("learn.reversi." + c.key)}
		for _, e := range c.examples {
			f, err := e.figure(w)
			if err != nil {
				return nil, err
			}
			s.Figures = append(s.Figures, f)
		}
		sections = append(sections, s)
	}
	return sections, nil
}

func (lessons) Opening(w game.Words, opening string) ([]game.Section, error) {
	e := chapters[0].examples[0]
	if opening == balanced {
		e = example{"dealt", "f5 d6 c3 d3 c4 f4 f6 f3", true}
	}
	f, err := e.figure(w)
	return []game.Section{{Figures: []game.Figure{f}}}, err
}

func (e example) figure(w game.Words) (game.Figure, error) {
	played := game.Begin(positionOf(reversi.New()))
	if err := played.Continue(strings.Fields(e.moves)...); err != nil {
		return game.Figure{}, fmt.Errorf("the example %s: %w", e.key, err)
	}
	g, d := played.Position.(*position).game, played.Diagram(false)
	marked := names(g.Board().Moves())
	if !e.legal {
		marked = nil
		for point := range played.Stones[len(played.Stones)-1].All() {
			marked = append(marked, point)
		}
		marked = marked[1:] // the first is the move itself
	}
	d.Mark(game.Noted, marked...)
	list := func(points []string) string { return strings.Join(points, " ") }
	return game.Figure{
		URL:     game.SharedBoard(name) + "#moves=" + strings.Join(played.Moves, ""),
		Diagram: d, Heading: w.T("learn.reversi.example." + e.key), Text: w.T("learn.reversi.example." + e.key + ".text"),
		Label: w.T("learn.reversi.diagram", "black", list(names(g.Discs(reversi.Black))), "white", list(names(g.Discs(reversi.White))), "points", list(marked)),
	}, nil
}
