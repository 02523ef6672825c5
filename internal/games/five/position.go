package five

import (
	"cmp"
	"errors"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
)

// Position shows a game of package rules to the hall.
type Position struct {
	Game  *rules.Game
	start game.Stones // of a lesson's example
}

// Apply takes an action as rules.Action writes it.
func (p Position) Apply(by game.Player, text string) (game.Effect, error) {
	g, before := p.Game, p.Game.Prompt()
	if by != game.Player(before.Player) {
		return game.Effect{}, game.NotYourTurn
	}
	action, err := rules.ParseAction(text, g.Size())
	if err == nil {
		err = g.Apply(action)
	}
	if broken, refused := errors.AsType[*rules.Error](err); refused {
		return game.Effect{}, game.Illegal(broken.Code)
	}
	effect := game.Effect{TurnEnded: !g.Outcome().Over && g.Prompt().Player != before.Player}
	switch {
	case action.Kind == rules.Pass:
		effect.Moves = []game.Move{{Name: game.Pass}}
	case action.IsMove():
		name := action.At.String()
		stones := game.Stones("").With(before.Colour.String(), name)
		if g.Pairs(before.Colour) > 0 {
			stones = stones.With("", Names(g.Taken(len(g.Moves())-1))...)
		}
		effect.Moves = []game.Move{{Name: name, Stones: stones}}
	}
	return effect, nil
}

// Prompt is for one player at a time.
func (p Position) Prompt(player game.Player) *game.Prompt {
	g, due := p.Game, p.Game.Prompt()
	if g.Outcome().Over || player != game.Player(due.Player) {
		return nil
	}
	prompt := &game.Prompt{Op: due.Kind.String(), Pass: due.CanPass, Most: due.Most, Left: due.Left, Barred: Names(due.Barred)}
	switch due.Kind {
	case rules.Place:
		prompt.Op = game.OpMove
		p.limitToZone(prompt, due.Zone)
	case rules.Offer:
		prompt.Closed = slices.Concat(prompt.Barred, Names(g.Offers()))
	case rules.Pick:
		prompt.Only = Names(g.Offers())
	default:
		for _, choice := range due.Choices {
			prompt.Choices = append(prompt.Choices, string(choice))
		}
		return prompt
	}
	if due.Colour != g.ColourOf(due.Player) {
		prompt.Colour = due.Colour.String()
	}
	return prompt
}

// limitToZone lists the empty points on the smaller side of a zone's border.
func (p Position) limitToZone(prompt *game.Prompt, zone rules.Zone) {
	if zone.Min == 0 && zone.Max < 0 {
		return
	}
	size, inner := p.Game.Size(), zone.Max >= 0
	var points []string
	for i := range size * size {
		if at := (rules.Point{X: i % size, Y: i / size}); p.Game.At(at) == rules.None && zone.Contains(at, size) == inner {
			points = append(points, at.String())
		}
	}
	if inner {
		prompt.Zone, prompt.Only = []int{zone.Min, zone.Max}, points
	} else {
		prompt.Zone, prompt.Closed = []int{zone.Min, size / 2}, points
	}
}

// OnClock names whoever must decide.
func (p Position) OnClock() (game.Player, bool) {
	return game.Player(p.Game.Prompt().Player), !p.Game.Outcome().Over
}

// Colours are settled by the opening's last choice.
func (p Position) Colours() (game.Player, bool) {
	return game.Player(p.Game.PlayerOf(rules.Black)), p.Game.Settled()
}

// View has the opening's state, the captures and the deciding lines.
func (p Position) View() game.View {
	g, outcome := p.Game, p.Game.Outcome()
	v := game.View{Size: g.Size(), Start: p.start, Offers: Names(g.Offers()), Declared: g.Declared(), OpeningName: g.OpeningName(), Line: Names(outcome.Line)}
	if black, white := g.Pairs(rules.Black), g.Pairs(rules.White); black+white > 0 {
		v.Pairs = []int{black, white}
		for move := range g.Moves() {
			if taken := g.Taken(move); len(taken) > 0 {
				v.Taken = append(v.Taken, game.Capture{Move: move, Points: Names(taken)})
			}
		}
	}
	if foul := outcome.Foul; foul != nil {
		v.Foul = &game.Foul{Kind: foul.Kind, At: foul.At.String()}
		for _, line := range foul.Lines {
			v.Foul.Lines = append(v.Foul.Lines, Names(line))
		}
	}
	return v
}

// Outcome is zero until the board decides.
func (p Position) Outcome() game.Outcome {
	outcome := p.Game.Outcome()
	if !outcome.Over {
		return game.Outcome{}
	}
	return game.Outcome{End: outcome.End, Result: cmp.Or(outcome.Winner.String(), "draw")}
}

// Key is that of the stones alone.
func (p Position) Key() uint64 {
	next := p.Game.Prompt().Colour
	return game.KeyOf(p.Game.Size(), func(x, y int) game.Holder { return game.HolderOf(p.Game.At(rules.Point{X: x, Y: y}), next) })
}

// Clone gives a copy that is played on independently.
func (p Position) Clone() game.Position { return Position{p.Game.Clone(), p.start} }

// Forbidden lists Black's fouls, when Black is to move in renju.
func (p Position) Forbidden() []string { return Names(p.Game.Forbidden()) }

// Names spells points.
func Names(points []rules.Point) []string {
	var names []string
	for _, point := range points {
		names = append(names, point.String())
	}
	return names
}

// Points is the inverse of Names.
func Points(names []string) (points []rules.Point, err error) {
	points = make([]rules.Point, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		points[i], err = rules.ParsePoint(names[i], rules.MaxSize)
	}
	return points, err
}
