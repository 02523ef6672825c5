package five

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
)

// exampleReach shows 11 lines, which every example and opening fits.
const exampleReach = 5

// lessons have each diagram, zone and verdict worked out by the code that referees the games.
type lessons struct{ variant rules.Variant }

func (l lessons) Emblem(w game.Words) (game.Figure, error) {
	return emblems[l.variant].figure(w, l.variant)
}

func (l lessons) Rules(w game.Words) (sections []game.Section, err error) {
	section := func(key string) game.Section {
		return game.Section{ID: key, Title: w.T("learn.chapter." + key), Paragraphs: w.Paragraphs("learn." + string(l.variant) + "." + key)}
	}
	for _, c := range chapters[l.variant] {
		s := section(c.key)
		for _, e := range c.examples {
			f, err := e.figure(w, l.variant)
			if err != nil {
				return nil, err
			}
			s.Figures = append(s.Figures, f)
		}
		sections = append(sections, s)
	}
	if l.variant == rules.Renju {
		s := section("openings")
		s.Figures, s.Small = namedOpenings(w), true
		sections = append(sections, s)
	}
	return sections, nil
}

// demonstrate plays the first actions of a game.
func demonstrate(variant rules.Variant, opening rules.Opening, actions string) (*game.Play, error) {
	start, err := rules.New(variant, opening)
	if err != nil {
		return nil, err
	}
	play := game.Begin(Position{Game: start})
	return play, play.Continue(strings.Fields(actions)...)
}

// run sets the example up, and plays its move or asks its question.
func (e example) run(variant rules.Variant) (*game.Play, *rules.Explanation, error) {
	black, white := strings.Fields(e.black), strings.Fields(e.white)
	points, err := Points(strings.Fields(cmp.Or(e.play, e.ask) + " " + e.black + " " + e.white))
	if err != nil {
		return nil, nil, err
	}
	setup := rules.Setup{Variant: variant, Black: points[1 : 1+len(black)], White: points[1+len(black):]}
	if e.whiteNext {
		setup.Next = rules.White
	}
	start, err := rules.NewFrom(setup)
	if err != nil {
		return nil, nil, err
	}
	play := game.Begin(Position{start, game.Stones("").With("black", black...).With("white", white...)})
	if e.ask == "" {
		return play, nil, play.Continue(e.play)
	}
	explanation, err := start.Explain(points[0])
	return play, &explanation, err
}

func (e example) figure(w game.Words, variant rules.Variant) (game.Figure, error) {
	play, explanation, err := e.run(variant)
	if err != nil {
		return game.Figure{}, fmt.Errorf("the example %s: %w", e.key, err)
	}
	f := game.Figure{
		Diagram: play.Diagram(false), Label: w.T("learn.diagram", "black", e.black, "white", e.white, "point", cmp.Or(e.play, e.ask)),
		Heading: w.T("learn.example." + e.key), Text: w.T("learn.example." + e.key + ".text"),
	}
	f.Diagram.Reach = exampleReach
	if explanation != nil {
		illustrate(&f.Diagram, *explanation)
		f.Why = new(Why(w, *explanation))
		f.Analysis = Analysis + "#" + url.Values{"game": {string(variant)}, "black": {e.black}, "white": {e.white}}.Encode()
	}
	return f, nil
}

// namedOpenings finds D1 to D13 and I1 to I13 by asking the rules for the name of each third stone.
func namedOpenings(w game.Words) []game.Figure {
	figures := make([]game.Figure, 26)
	for family, second := range []string{"h9", "i9"} {
		for i := range 25 {
			// The right and lower side comes last, and so stays, as in the usual diagrams.
			moves := "h8 " + second + " " + game.Point(5+i/5, 9-i%5)
			play, err := demonstrate(rules.Renju, rules.RIF, moves)
			if err != nil {
				continue
			}
			name, d := play.View().OpeningName, play.Diagram(true)
			number, _ := strconv.Atoi(name[1:])
			d.Reach, d.Marks = 2, nil
			figures[family*len(figures)/2+number-1] = game.Figure{
				Diagram: d, Label: moves, Heading: name + " " + w.T("opening."+strings.ToLower(name)),
				URL: Analysis + "#game=renju&moves=" + strings.ReplaceAll(moves, " ", ""),
			}
		}
	}
	return figures
}
