// Package noughts is noughts and crosses, for tests alone. It has one of each
// thing that the five-in-a-row games lack, to show that the hall needs no more than a module.
package noughts

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/game"
)

// Breather is a move that ends a turn and forces the opponent to pass. It is named like a note of the log.
const Breather = "resume"

// Module has an option, a ladder of its own, and two openings: one with a preset stone, and one that the hall draws.
var Module = &game.Module{
	Info: game.Info{
		Name: "noughts", Size: 3, Family: "noughts", Ladder: "noughts",
		Openings: []string{"none", "random", "centre"},
		Options:  []game.Option{{Name: "size", Values: []any{3.0, 4.0}}},
	},
	New: func(spec game.Spec) (game.Position, error) {
		var options struct{ Size int }
		err := spec.Options.Read(&options)
		p := &position{size: options.Size, marks: map[string]game.Player{}, drawing: spec.Opening == "random"}
		if spec.Opening == "centre" {
			p.marks["b2"], p.start = game.Other, game.Stones("").With("white", "b2")
		}
		return p, err
	},
	Engine:  firstFree{},
	Edition: func() string { return "first free" }, // an engine that will improve takes edition.Of its source
	Lengths: game.Lengths{Opening: 1, Quick: 3},
	ForHall: func(_ context.Context, p game.Position) string {
		points := p.Prompt(game.Hall).Only
		return points[rand.IntN(len(points))] //nolint:gosec // dice
	},
}

var colours = [2]string{"black", "white"}

type position struct {
	size     int
	start    game.Stones
	marks    map[string]game.Player
	next     game.Player
	drawing  bool // the hall has yet to place White's first mark
	breathed bool
	outcome  game.Outcome
}

func (p *position) Apply(by game.Player, action string) (game.Effect, error) {
	switch prompt := p.Prompt(by); {
	case prompt == nil:
		return game.Effect{}, game.NotYourTurn
	case !slices.Contains(prompt.Only, action):
		return game.Effect{}, game.Illegal("occupied")
	case action == Breather:
		p.breathed = true
		return game.Effect{Moves: []game.Move{{Name: game.Pass}, {Name: game.Pass}}, TurnEnded: true}, nil
	case by == game.Hall:
		by, p.drawing = game.Other, false
	default:
		p.next = 1 - by
	}
	p.marks[action] = by
	if p.hasLine(by) {
		p.outcome = game.Outcome{End: "five", Result: colours[by]}
	} else if len(p.marks) == p.size*p.size {
		p.outcome = game.Outcome{End: "full", Result: "draw"}
	}
	return game.Effect{Moves: []game.Move{{Name: action, Stones: game.Stones("").With(colours[by], action)}}, TurnEnded: true}, nil
}

func (p *position) hasLine(player game.Player) bool {
	full := func(column, row, right, up int) bool {
		for i := range p.size {
			if mark, taken := p.marks[game.Point(column+i*right, row+i*up)]; !taken || mark != player {
				return false
			}
		}
		return true
	}
	found := full(0, 0, 1, 1) || full(0, p.size-1, 1, -1)
	for i := range p.size {
		found = found || full(i, 0, 0, 1) || full(0, i, 1, 0)
	}
	return found
}

func (p *position) Prompt(player game.Player) *game.Prompt {
	if p.outcome.End != "" || p.drawing != (player == game.Hall) || !p.drawing && player != p.next {
		return nil
	}
	prompt := &game.Prompt{Op: game.OpMove}
	for i := range p.size * p.size {
		if _, taken := p.marks[game.Point(i%p.size, i/p.size)]; !taken {
			prompt.Only = append(prompt.Only, game.Point(i%p.size, i/p.size))
		}
	}
	if !p.drawing && !p.breathed {
		prompt.Only = append(prompt.Only, Breather)
	}
	return prompt
}

func (p *position) OnClock() (game.Player, bool) { return p.next, !p.drawing && p.outcome.End == "" }
func (p *position) Colours() (game.Player, bool) { return game.Opener, true }
func (p *position) View() game.View              { return game.View{Size: p.size, Start: p.start} }
func (p *position) Outcome() game.Outcome        { return p.outcome }

func (p *position) Key() uint64 {
	return game.KeyOf(p.size, func(column, row int) game.Holder {
		if mark, taken := p.marks[game.Point(column, row)]; taken {
			return game.HolderOf(colours[mark], colours[p.next])
		}
		return game.Nobody
	})
}

func (p *position) Clone() game.Position {
	clone := *p
	clone.marks = maps.Clone(p.marks)
	return &clone
}

type firstFree struct{}

func (firstFree) Decide(_ context.Context, p game.Position, _ game.Effort) string {
	next, _ := p.OnClock()
	return p.Prompt(next).Only[0]
}

func (e firstFree) Suggest(ctx context.Context, p game.Position, effort game.Effort) (string, error) {
	return e.Decide(ctx, p, effort), nil
}
