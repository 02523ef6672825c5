package freeboard

import (
	"net/http"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/web/internal/kit"
)

// line rules on every position at once, so that stepping through it asks nothing more.
type line struct {
	game.View              // at the start
	Tally     string       `json:"tally,omitempty"`
	Moves     []string     `json:"moves"`
	Stones    string       `json:"stones"`
	Positions []position   `json:"positions"` // the start, then one after each action
	Ending    *game.Ending `json:"ending,omitempty"`
	Illegal   string       `json:"illegal,omitempty"`
	About     about        `json:"about"`
	SetUp     bool         `json:"setUp,omitempty"` // it does not begin as its options alone would
}

type position struct {
	Moves  int          `json:"moves"`
	Next   string       `json:"next"` // the colour
	Prompt *game.Prompt `json:"prompt,omitempty"`
	Tally  []int        `json:"tally,omitempty"`
	Forced bool         `json:"forced,omitempty"`
}

func positionOf(play *game.Play) position {
	next, _ := play.OnClock()
	p := position{Moves: len(play.Moves), Next: "white", Prompt: play.Prompt(next), Forced: play.Forced()}
	if black, _ := play.Colours(); next == black {
		p.Next = "black"
	}
	_, p.Tally = play.View().Tally()
	return p
}

func (f *feature) ruleOnLine(r *kit.Request, module *game.Module) error {
	play, err := followAsked(r, module, f.rulings)
	if err != nil {
		return err
	}
	again := play.After(0)
	answer := line{
		View: again.View(), Moves: play.Moves, Stones: play.Packed, Positions: []position{positionOf(again)},
		Ending: game.EndingOf(play.Position), Illegal: play.illegal, About: play.about, SetUp: play.setUp,
	}
	answer.Tally, _ = play.View().Tally()
	for _, step := range play.Steps {
		_, _ = again.Apply(step.By, step.Action) // it was legal here before
		answer.Positions = append(answer.Positions, positionOf(again))
	}
	return r.JSON(http.StatusOK, answer)
}
