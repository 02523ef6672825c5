// Package gamelog turns a stored game's log back into play.
package gamelog

import (
	"fmt"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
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
