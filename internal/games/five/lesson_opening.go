package five

import (
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
)

// walk goes through an opening, and words each step from the game's own prompt.
type walk struct {
	w       game.Words
	play    *game.Play
	steps   int
	swapped bool // whether there has been a chance to, after which players are named by colour
}

func (l lessons) Opening(w game.Words, name string) ([]game.Section, error) {
	opening, centre := rules.Opening(name), l.variant.Size()/2
	play, err := demonstrate(l.variant, opening, "")
	if err != nil {
		return nil, err
	}
	demo := demonstrations[opening]
	if opening == rules.NoOpening {
		demo.actions = game.Point(centre, centre)
	}
	trunk := walk{w: w, play: play}
	figures, err := trunk.teach(demo.actions)
	if err != nil {
		return nil, err
	}
	sections := []game.Section{{ID: "steps", Title: w.T("learn.steps"), Figures: figures}}
	for _, b := range demo.branches {
		onward := trunk
		onward.play = play.After(len(play.Steps))
		if figures, err = onward.teach(b.actions); err != nil {
			return nil, err
		}
		sections = append(sections, game.Section{ID: b.key, Title: w.T("learn.branch." + b.key), Figures: figures})
	}
	if !demo.hasOffers() {
		return sections, nil
	}
	symmetry, err := symmetricalOffers(w)
	return append(sections, symmetry), err
}

// teach gives a figure for each action, and one for all the offers together.
func (l *walk) teach(actions string) ([]game.Figure, error) {
	var figures []game.Figure
	g := l.play.Position.(Position).Game
	for text := range strings.FieldsSeq(actions) {
		prompt := g.Prompt()
		who, zone := l.w.T(fmt.Sprint("learn.who.", prompt.Player+1)), l.play.Prompt(game.Player(prompt.Player)).Zone
		if l.swapped {
			who = l.w.T("learn.who." + g.ColourOf(prompt.Player).String())
		}
		if err := l.play.Continue(text); err != nil {
			return nil, err
		}
		action := g.Actions()[len(l.play.Steps)-1]
		if action.Kind == rules.Offer && prompt.Left > 1 {
			continue
		}
		l.steps++
		l.swapped = l.swapped || action.Kind == rules.Choose && action.Choice != rules.ChooseAddTwo

		d := l.play.Diagram(true)
		d.Reach, d.Zone = exampleReach, zone
		if !action.IsMove() {
			d.Marks = nil
		}
		figures = append(figures, game.Figure{
			Diagram: d, Label: fmt.Sprint(g.Moves(), g.Offers()),
			Heading: fmt.Sprintf("%d. %s", l.steps, who), Text: describe(l.w, g, prompt, action),
		})
	}
	if last := len(figures) - 1; !g.InOpening() {
		figures[last].Text += " " + l.w.T("learn.step.free")
	}
	return figures, nil
}

// describe words an action that has just been played.
func describe(w game.Words, g *rules.Game, prompt rules.Prompt, action rules.Action) string {
	t := w.T
	switch action.Kind {
	case rules.Choose:
		return t("learn.step.choose."+string(prompt.Choices[len(prompt.Choices)-1])) + " " + t("learn.step.chose."+string(action.Choice))
	case rules.Declare:
		return t("learn.step.declare", "most", prompt.Most, "number", action.N)
	case rules.Offer:
		if slices.ContainsFunc(g.Actions(), func(a rules.Action) bool { return a.Kind == rules.Declare }) {
			return t("learn.step.offer-declared")
		}
		return t("learn.step.offer", "count", g.Declared())
	case rules.Pick:
		return t("learn.step.pick")
	default:
		where := t("learn.zone.anywhere")
		switch zone := prompt.Zone; {
		case zone.Max == 0:
			where = t("learn.zone.centre")
		case zone.Max > 0:
			where = t("learn.zone.inside", "side", 2*zone.Max+1)
		case zone.Min > 0:
			where = t("learn.zone.outside", "side", 2*zone.Min-1)
		}
		return t("learn.step.place."+prompt.Colour.String(), "number", len(g.Moves()), "where", where)
	}
}

// symmetricalOffers shows what one offer bars, in a shape of each kind.
func symmetricalOffers(w game.Words) (game.Section, error) {
	s := game.Section{ID: "symmetry", Title: w.T("learn.symmetry"), Paragraphs: w.Paragraphs("learn.symmetry")}
	for _, shape := range []branch{
		{"mirror", "h8 h9 h10 choose:white h7 offer:g8"},
		{"between", "h8 h9 i8 choose:white i9 offer:g8"},
		{"turn", "h8 h9 i10 choose:white i9 offer:g8"},
	} {
		play, err := demonstrate(rules.Renju, rules.RIF, shape.actions)
		if err != nil {
			return s, err
		}
		next, _ := play.OnClock()
		barred, d := play.Prompt(next).Barred, play.Diagram(true)
		d.Reach = exampleReach - 2
		d.Mark(game.Barred, barred...)
		s.Figures = append(s.Figures, game.Figure{
			Diagram: d, Label: fmt.Sprint(play.Moves), Heading: w.T("learn.symmetry." + shape.key),
			Text: w.T("learn.symmetry.bars", "offer", play.View().Offers[0], "barred", strings.Join(barred, ", ")),
		})
	}
	return s, nil
}
