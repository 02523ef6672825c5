package fiveanalysis

import (
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/web/internal/kit"
)

// turn is what an opening rule asks for next.
type turn struct {
	*game.Prompt
	// Guide says whose decision that is, and what they may do. It is empty for pente's centre stone alone.
	Guide  string   `json:"guide,omitempty"`
	Offers []string `json:"offers,omitempty"`
	// Answers are the actions that can be taken away from the board.
	Answers []answer `json:"answers,omitempty"`
}

type answer struct {
	Action string `json:"action"`
	Label  string `json:"label"`
}

// turnOf is nil once any stone may go anywhere.
func turnOf(r *kit.Request, g *rules.Game) *turn {
	due := g.Prompt()
	t := &turn{Prompt: five.Position{Game: g}.Prompt(game.Player(due.Player)), Offers: five.Names(g.Offers())}
	if !g.InOpening() || t.Prompt == nil {
		return nil
	}
	for _, choice := range t.Choices {
		key := "room.choice." + choice
		if r.Locale.Has("colour." + choice) {
			key = "colour." + choice
		}
		t.Answers = append(t.Answers, answer{game.Action(game.OpChoose, choice), r.T(key)})
	}
	for n := 1; n <= due.Most; n++ {
		t.Answers = append(t.Answers, answer{rules.Action{Kind: rules.Declare, N: n}.String(), r.Locale.Number(n)})
	}
	if g.Opening() != rules.NoOpening {
		t.Guide = guide(r, g)
	}
	return t
}

// guide uses the sentences that a table's spectators get.
func guide(r *kit.Request, g *rules.Game) string {
	due := g.Prompt()
	who := r.T([]string{"analysis.player.first", "analysis.player.second"}[due.Player], "colour", r.T("colour."+g.ColourOf(due.Player).String()))
	say := func(what string, values ...any) string {
		return r.T("room.guide."+what+".theirs", append(values, "nick", who)...)
	}
	switch offered := len(g.Offers()); due.Kind {
	case rules.Place:
		return say("stone", "number", len(g.Moves())+1, "side", r.T("colour."+due.Colour.String()), "where", where(r, due.Zone))
	case rules.Offer:
		return say("offer", "number", offered+1, "total", offered+due.Left)
	case rules.Choose:
		sentence := say("choose")
		if i := slices.IndexFunc(due.Choices, func(c rules.Choice) bool { return c != rules.ChooseBlack && c != rules.ChooseWhite }); i >= 0 {
			sentence = say("choose-" + string(due.Choices[i]))
		}
		if g.Declared() > 0 {
			sentence += " " + r.T("room.guide.declared", "count", g.Declared())
		}
		return sentence
	default:
		return say(due.Kind.String())
	}
}

func where(r *kit.Request, zone rules.Zone) string {
	switch {
	case zone.Max == 0:
		return r.T("room.zone.centre")
	case zone.Max > 0:
		return r.T("room.zone.inside", "side", 2*zone.Max+1)
	case zone.Min > 0:
		return r.T("room.zone.outside", "side", 2*zone.Min-1)
	}
	return r.T("room.zone.anywhere")
}
