package bot

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func snapshotOf(spec game.Spec, play *game.Play) wire.Table {
	nicks := []string{"opener", "other"}
	next, _ := play.OnClock()
	black, settled := play.Colours()
	t := wire.Table{
		Settings: wire.Settings{Spec: spec}, View: play.View(), Moves: play.Moves, Dealt: play.Dealt, Opener: nicks[0], Turn: nicks[next], BlackSeat: int(black),
		Seats: [2]*wire.Seat{{Player: wire.Player{Nick: nicks[0]}}, {Player: wire.Player{Nick: nicks[1]}}},
	}
	if settled {
		t.Black = nicks[black]
	}
	if prompt := play.Prompt(next); !prompt.Plain() {
		t.Prompt = prompt
	}
	return t
}

// anyAction passes often, and always plays on.
func anyAction(play *game.Play, dice *rand.Rand) string {
	next, _ := play.OnClock()
	prompt, values := play.Prompt(next), emptyPoints(play)
	switch {
	case prompt.Op == game.OpMark:
		return game.Action(game.OpChoose, game.PlayOn)
	case prompt.Pass && dice.IntN(3) == 0:
		return game.Pass
	case prompt.Most > 0:
		return game.Action(prompt.Op, strconv.Itoa(1+dice.IntN(prompt.Most)))
	case prompt.Choices != nil, prompt.Only != nil:
		values = slices.Concat(prompt.Choices, prompt.Only)
	}
	values = slices.DeleteFunc(values, func(point string) bool { return slices.Contains(prompt.Closed, point) })
	return game.Action(prompt.Op, values[dice.IntN(len(values))])
}

func TestEveryGameIsRebuiltFromAnyOfItsSnapshots(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, module := range games.All {
		for _, opening := range slices.Repeat(module.Openings, 6) {
			spec, steps := game.Spec{Game: module.Name, Opening: opening}, 24
			switch module.Name {
			case "go":
				spec.Options, steps = `{"size":9,"handicap":2}`, 40
			case "reversi":
				steps = 60
			}
			play, err := games.Replay(spec)
			testenv.Check(t, err)
			for len(play.Steps) < steps && play.Outcome().End == "" {
				if prompt := play.Prompt(game.Hall); prompt != nil {
					action := proposalOf(nil)
					if prompt.Op == game.OpDeal {
						action = "deal:d3c3b3b2f5a3a1c1" // which forces a pass
					}
					_, err := play.Apply(game.Hall, action)
					testenv.Check(t, err)
				}
				shown := snapshotOf(spec, play)
				rebuilt, err := rebuild(shown)
				if err == nil && shown.Marking != nil {
					_, err = rebuilt.Apply(game.Hall, proposalOf(nil))
				}
				if err != nil || !reflect.DeepEqual(snapshotOf(spec, rebuilt), shown) {
					t.Fatalf("%v after %v: %v", spec, play.Steps, err)
				}
				testenv.Check(t, play.Continue(anyAction(play, dice)))
			}
		}
	}
}
