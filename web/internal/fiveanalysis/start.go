package fiveanalysis

import (
	"cmp"

	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
)

// start is where an analysis begins.
type start struct {
	Game rules.Variant `json:"game"`
	// Opening is empty for free placement. Under a rule, a line also has its decisions, such as choose:black.
	Opening rules.Opening `json:"opening,omitempty"`
	Size    int           `json:"size"`
	Black   []string      `json:"black"`
	White   []string      `json:"white"`
	Next    string        `json:"next"`
}

func (s start) setup() (rules.Setup, error) {
	black, errBlack := five.Points(s.Black)
	white, errWhite := five.Points(s.White)
	setup := rules.Setup{Variant: s.Game, Opening: s.Opening, Size: s.Size, Black: black, White: white}
	if s.Next == rules.White.String() {
		setup.Next = rules.White
	}
	return setup, cmp.Or(errBlack, errWhite)
}

func (s start) begin() (*rules.Game, error) {
	setup, err := s.setup()
	if err != nil {
		return nil, err
	}
	return rules.NewFrom(setup)
}

// allows tells whether the board can play a line from this start under some rules.
func (s start) allows(variant rules.Variant, moves []rules.Action) bool {
	s.Game = variant
	g, err := s.begin()
	for i := 0; i < len(moves) && err == nil; i++ {
		g, err = playFreely(g, moves[i].String())
	}
	return err == nil
}

// playFreely also allows a pass where the rules do not, as libraries use one to show a threat. Not
// during an opening rule, nor in pente, where a new start would forget the captures. As in a
// record, a stone skips any decisions that are due before it.
func playFreely(g *rules.Game, move string) (*rules.Game, error) {
	action, err := rules.ParseAction(move, g.Size())
	if err != nil {
		return g, err
	}
	if action.Kind != rules.Pass || g.Variant() == rules.Pente || g.InOpening() || g.Outcome().Over || g.Prompt().CanPass {
		return g, g.Follow(action)
	}
	stones := map[rules.Colour][]rules.Point{}
	for i := range g.Size() * g.Size() {
		p := rules.Point{X: i % g.Size(), Y: i / g.Size()}
		stones[g.At(p)] = append(stones[g.At(p)], p)
	}
	return rules.NewFrom(rules.Setup{
		Variant: g.Variant(), Size: g.Size(), Black: stones[rules.Black], White: stones[rules.White], Next: g.Prompt().Colour.Other(),
	})
}
