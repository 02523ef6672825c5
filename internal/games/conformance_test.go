package games

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/noughts"
)

func init() { All = append(All, noughts.Module) }

var everybody = []game.Player{game.Hall, game.Opener, game.Other}

// eachStart runs a test on every opening of every module, with options drawn at random.
func eachStart(t *testing.T, test func(*testing.T, *game.Module, game.Spec, *rand.Rand)) {
	for _, module := range All {
		for i, opening := range module.Openings {
			t.Run(module.Name+"/"+opening, func(t *testing.T) {
				random, options := rand.New(rand.NewPCG(1, uint64(i))), map[string]any{}
				for _, option := range module.Options {
					options[option.Name] = option.Values[random.IntN(len(option.Values))]
				}
				spec, err := Complete(game.Spec{Game: module.Name, Opening: opening}, encode(t, options))
				if err != nil {
					t.Fatal(err)
				}
				test(t, module, spec, random)
			})
		}
	}
}

// allowed lists what a prompt allows, as a client would read it.
func allowed(module *game.Module, play *game.Play, by game.Player) (actions []string) {
	prompt, board := play.Prompt(by), play.Board()
	if prompt == nil {
		return nil
	}
	if prompt.Op == game.OpDeal || prompt.Op == game.OpPropose {
		return []string{module.ForHall(context.Background(), play.Clone())}
	}
	if prompt.Op == game.OpMark {
		for _, point := range slices.Sorted(maps.Keys(board)) {
			actions = append(actions, game.Action(game.OpDead, point), game.Action(game.OpAlive, point))
		}
		for _, choice := range prompt.Choices {
			actions = append(actions, game.Action(game.OpChoose, choice))
		}
		return actions
	}
	values := slices.Concat(prompt.Only, prompt.Choices)
	for n := range prompt.Most {
		values = append(values, strconv.Itoa(n+1))
	}
	if len(values) == 0 {
		values = slices.DeleteFunc(points(play.View().Size), func(point string) bool { return board[point] != "" || slices.Contains(prompt.Closed, point) })
	}
	for _, value := range values {
		actions = append(actions, game.Action(prompt.Op, value))
	}
	if prompt.Pass {
		actions = append(actions, game.Pass)
	}
	return actions
}

func points(size int) (all []string) {
	for i := range size * size {
		all = append(all, game.Point(i%size, i/size))
	}
	return all
}

// playOut plays at random to the end, visiting each position before its action, and returns the log.
func playOut(t *testing.T, spec game.Spec, random *rand.Rand, visit func(*game.Play)) (*game.Play, []game.Line) {
	play, log := replay(t, spec), []game.Line{}
	module, _ := Find(spec.Game)
	for play.Outcome().End == "" {
		visit(play)
		waited := slices.DeleteFunc(slices.Clone(everybody), func(p game.Player) bool { return play.Prompt(p) == nil })
		if len(waited) == 0 || len(log) > 4000 {
			t.Fatalf("the game is stuck after %v", play.Moves)
		}
		line := game.Line{Player: waited[random.IntN(len(waited))], Text: game.TakeBack.Text("2")}
		if len(play.Steps) < 2 || random.IntN(20) > 0 {
			actions := allowed(module, play, line.Player)
			line.Text = game.ActionText(actions[random.IntN(len(actions))])
		}
		if err := play.Read(line); err != nil {
			t.Fatalf("%s after %v: %v", line.Text, play.Moves, err)
		}
		log = append(log, line)
	}
	return play, log
}

func replay(t *testing.T, spec game.Spec, log ...game.Line) *game.Play {
	play, err := Replay(spec, log...)
	if err != nil {
		t.Fatal(err)
	}
	return play
}

// seen is all that the hall can see of a position.
func seen(p game.Position) []any {
	next, runs := p.OnClock()
	black, settled := p.Colours()
	return []any{p.View(), p.Outcome(), next, runs, black, settled, p.Prompt(game.Hall), p.Prompt(game.Opener), p.Prompt(game.Other)}
}

func TestRandomGamesReplayToTheSamePosition(t *testing.T) {
	eachStart(t, func(t *testing.T, _ *game.Module, spec game.Spec, random *rand.Rand) {
		play, log := playOut(t, spec, random, func(*game.Play) {})
		again := replay(t, spec, log...)
		if !reflect.DeepEqual(seen(again.Position), seen(play.Position)) || !slices.Equal(again.Stones, play.Stones) {
			t.Errorf("%v replays to %v", seen(play.Position), seen(again.Position))
		}
		if _, runs := play.OnClock(); runs || slices.ContainsFunc(everybody, func(p game.Player) bool { return play.Prompt(p) != nil }) {
			t.Error("the game is over, and still waits for somebody")
		}
		if result := play.Outcome().Result; !slices.Contains([]string{"black", "white", "draw"}, result) {
			t.Errorf("the result is %q", result)
		}
	})
}

func TestWhatAPromptAllowsIsAcceptedAndNothingElse(t *testing.T) {
	eachStart(t, func(t *testing.T, module *game.Module, spec game.Spec, random *rand.Rand) {
		playOut(t, spec, random, func(play *game.Play) {
			if len(play.Steps) > 16 && random.IntN(40) > 0 {
				return // openings differ the most
			}
			tried := []string{game.Pass, "", "z99", "choose:black", "choose:offer", "choose:add-two", "declare:0", "declare:5", "declare:13", "choose:accept", "choose:play-on", "dead:a1", "alive:b2"}
			for _, point := range points(play.View().Size + 1) {
				tried = append(tried, point, game.Action([]string{game.OpOffer, game.OpPick}[random.IntN(2)], point))
			}
			before := seen(play.Position)
			for _, by := range everybody {
				legal := allowed(module, play, by)
				for _, action := range slices.Concat(legal, tried) {
					position := play.Position // a refusal must leave it alone, and a clone must share nothing with it
					wanted := slices.Contains(legal, action)
					if wanted {
						position = position.Clone()
					}
					_, err := position.Apply(by, action)
					if _, refused := errors.AsType[game.Illegal](err); wanted && err != nil || !wanted && !refused {
						t.Fatalf("after %v, %q by %d gives %v", play.Moves, action, by, err)
					}
				}
			}
			if !reflect.DeepEqual(seen(play.Position), before) {
				t.Fatalf("after %v the position changed by itself", play.Moves)
			}
		})
	})
}

func TestTheEngineAndTheHallActLegally(t *testing.T) {
	eachStart(t, func(t *testing.T, module *game.Module, spec game.Spec, _ *rand.Rand) {
		for play := replay(t, spec); play.Outcome().End == "" && len(play.Steps) < 24; {
			by, action := game.Hall, ""
			switch {
			case play.Prompt(game.Hall) != nil:
				action = module.ForHall(t.Context(), play.Clone())
			case module.Engine == nil:
				t.Skip("it has no engine")
			default:
				by, _ = play.OnClock()
				action = module.Engine.Decide(t.Context(), play.Clone(), game.Effort{Level: 2, Time: time.Minute})
			}
			if _, err := play.Apply(by, action); err != nil {
				t.Fatalf("%s after %v: %v", action, play.Moves, err)
			}
		}
	})
}
