package terminal

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/cli/judge"
	"github.com/herna-hall/herna/rules"
)

var colourNames = map[rules.Colour]string{rules.Black: "Black (X)", rules.White: "White (O)"}

// show draws the board, and says how the game stands.
func (s *session) show(g *rules.Game) {
	s.say("%s", strings.TrimSuffix(judge.Board(g), "\n"))
	if g.Variant() == rules.Pente {
		s.say("Pairs captured: Black %d, White %d", g.Pairs(rules.Black), g.Pairs(rules.White))
	}
	if outcome := g.Outcome(); outcome.Over {
		s.say("%s", verdict(outcome))
	} else if s.Computer[g.Prompt().Player] && g == s.game {
		s.say("It is the computer's turn: type go, or move for it.")
	}
}

func verdict(o rules.Outcome) string {
	switch o.End {
	case rules.EndFoul:
		return fmt.Sprintf("%s wins: %v is forbidden (%s).", colourNames[o.Winner], o.Foul.At, o.Foul.Kind)
	case rules.EndCaptures:
		return colourNames[o.Winner] + " wins by five captures."
	case rules.EndFive:
		return fmt.Sprintf("%s wins with %v to %v.", colourNames[o.Winner], o.Line[0], o.Line[len(o.Line)-1])
	}
	return "The game is drawn."
}

// question says what the game is waiting for.
func question(g *rules.Game) string {
	prompt := g.Prompt()
	who := [2]string{"First player", "Second player"}[prompt.Player]
	switch {
	case g.Outcome().Over:
		return ""
	case prompt.Kind == rules.Choose:
		return fmt.Sprintf("%s, choose one of %v", who, prompt.Choices)
	case prompt.Kind == rules.Declare:
		return fmt.Sprintf("%s, declare 1 to %d fifth moves", who, prompt.Most)
	case prompt.Kind == rules.Offer:
		return fmt.Sprintf("%s, offer a fifth move (%d left)", who, prompt.Left)
	case prompt.Kind == rules.Pick:
		return fmt.Sprintf("%s, pick one of %v", who, g.Offers())
	}
	text := colourNames[prompt.Colour]
	if !g.Settled() {
		text = who + ", a stone for " + text
	}
	switch zone := prompt.Zone; {
	case zone.Max == 0:
		text += ", on the centre"
	case zone.Max > 0:
		text += fmt.Sprintf(", at most %d from the centre", zone.Max)
	case zone.Min > 0:
		text += fmt.Sprintf(", at least %d from the centre", zone.Min)
	}
	return text
}

// history numbers the stones and passes; an opening's decisions stand between them.
func history(g *rules.Game) string {
	var words []string
	number := 0
	for _, action := range g.Actions() {
		word := action.String()
		if action.Kind == rules.Place || action.Kind == rules.Pass || action.Kind == rules.Pick {
			number++
			word = fmt.Sprintf("%d.%s", number, word)
		}
		words = append(words, word)
	}
	if words == nil {
		return "No moves yet."
	}
	return strings.Join(words, " ")
}
