// Package gamelog turns a stored game's log back into play.
package gamelog

import (
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/store"
)

// Replay gives the final position of a stored game, running or finished, and the actions that lead to it.
func Replay(g *store.Game) (*rules.Game, []Step, error) {
	play, err := games.Replay(g.Spec, g.Actions...)
	if err != nil {
		return nil, nil, fmt.Errorf("game %s: %w", g.Code, err)
	}
	position, ok := play.Position.(five.Position)
	if !ok {
		return nil, nil, game.BadSetting("game")
	}
	steps := make([]Step, len(play.Steps))
	for i, action := range position.Game.Actions() {
		steps[i] = Step{action, play.Steps[i].Logged}
	}
	return position.Game, steps, nil
}

// Step is an action that was never taken back, with its line of the log.
type Step struct {
	Action rules.Action
	Logged game.Line
}

// Record gives a stored game as a record to download, dated in the given zone.
// The caller may add its Site and Event.
func Record(g *store.Game, zone *time.Location) (*record.Game, error) {
	play, steps, err := Replay(g)
	if err != nil {
		return nil, err
	}
	rec := &record.Game{
		Start:  rules.Setup{Variant: play.Variant(), Opening: play.Opening(), Size: play.Size()},
		Black:  g.Nicks[play.PlayerOf(rules.Black)],
		White:  g.Nicks[play.PlayerOf(rules.White)],
		Result: g.Result,
		End:    g.End,
		Date:   g.Started.In(zone).Format(time.DateOnly),
	}
	if g.Timed() {
		rec.TimeControl = fmt.Sprintf("%.0f+%.0f", g.Base().Seconds(), g.PerTurn().Seconds())
	}
	for _, step := range steps {
		rec.Append(step.Action, step.Logged.Spent.Truncate(time.Millisecond))
	}
	return rec, nil
}
