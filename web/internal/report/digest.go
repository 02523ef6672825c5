package report

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/stats"
)

// The digests take at most a tenth of the time, also while they catch up with years of games.
const (
	digestEvery = time.Second
	digestFor   = 100 * time.Millisecond
)

var openingOperations = []string{game.OpChoose, game.OpDeclare, game.OpOffer, game.OpPick}

func digestAWhile(ctx context.Context, d *stats.Digester) error {
	for begun := time.Now(); time.Since(begun) < digestFor; {
		if more, err := d.Step(ctx); err != nil || !more {
			return err
		}
	}
	return nil
}

// digest replays a log as far as it can, so that one damaged game does not hold up the rest.
func digest(spec game.Spec, log []game.Line) (d stats.Digest) {
	final, err := games.Replay(spec)
	if err != nil {
		return d
	}
	module, _ := games.Find(spec.Game) // Replay has found it
	final.Salvage(log)
	if foul := final.View().Foul; foul != nil {
		d.Foul = foul.Kind
	}
	d.Replayed = len(final.Steps) > 0
	position := final.After(0).Position
	for _, step := range final.Steps {
		line := step.Logged()
		effect, _ := position.Apply(step.By, step.Action) // it was legal here before
		if step.By != game.Hall {
			d.Thinking[step.By] += line.Spent
		}
		if op, value := game.Operation(step.Action); slices.Contains(openingOperations, op) && len(d.Moves) <= module.Lengths.Opening {
			d.Choices = append(d.Choices, stats.Choice{By: step.By, AfterMoves: len(d.Moves), Kind: op, Value: value, Spent: line.Spent})
			line.Spent = 0 // or a stone that is picked would count it again
		}
		for i, move := range effect.Moves {
			d.Moves = append(d.Moves, moveOf(move, line, i > 0))
		}
	}
	return d
}

// moveOf gives a pass that an action forces to the opponent, who took no time over it.
func moveOf(move game.Move, line game.Line, further bool) stats.Move {
	m := stats.Move{By: line.Player, Name: move.Name}
	if !further {
		m.Spent = line.Spent
	}
	if m.By != game.Hall {
		if further && move.Name == game.Pass {
			m.By = 1 - m.By
		}
		m.Clock = line.Clocks[m.By]
	}
	for point, colour := range move.Stones.All() {
		if point == move.Name {
			m.Colour = colour
		}
	}
	return m
}
