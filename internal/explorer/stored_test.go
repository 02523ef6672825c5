package explorer

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

func TestTheHallsGamesAreFollowedThroughTheirDecisions(t *testing.T) {
	h := newHall(t, store.Config{})
	for _, c := range []struct {
		spec game.Spec
		log  string
	}{
		{game.Spec{Game: "renju", Opening: "rif"}, "h8 i9 j10 choose:black g7 offer:g8 offer:k8 pick:g8 a1"},
		{game.Spec{Game: "gomoku", Opening: "swap2"}, "h8 i9 j8 choose:add-two k9 a1 choose:white a2 takeback:1 b2"},
		{game.Spec{Game: "pente", Opening: "tournament"}, "j10 k10 a1 l10 m10 k10"},
		{game.Spec{Game: "reversi", Opening: "balanced"}, "deal:f5d6c3d3c4f4f6f3 e6 e7"},
		{game.Spec{Game: "go", Options: `{"size":13}`}, "d4 k10 pass pass propose: choose:play-on c3 e7"},
	} {
		spec, err := games.Complete(c.spec, nil)
		testenv.Check(t, err)
		play, err := games.Replay(spec)
		testenv.Check(t, err)
		for text := range strings.FieldsSeq(c.log) {
			next, _ := play.OnClock()
			if play.Prompt(game.Hall) != nil {
				next = game.Hall
			}
			testenv.Check(t, play.Read(game.Line{Player: next, Text: text}))
		}
		g := storetest.Won(spec.Game, storetest.Member(t, h.Store, "A"+spec.Game), storetest.Member(t, h.Store, "B"+spec.Game))
		storetest.SetLog(&g, spec, "")
		g.SetPlayed(play)
		storetest.Finish(t, h.Store, g)
		h.catchUp()
		last := len(play.Moves) - 1
		if a := h.ask(spec, play.Moves[:last], firstTen); a.Black != 1 || len(a.Games) != 1 || a.Games[0].Next != play.Moves[last] || a.Games[0].Opening != spec.Opening {
			t.Errorf("%s before its last move: %+v", spec.Game, a)
		}
	}
}
