// Package five has the modules of the five-in-a-row games and pente.
package five

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/rules"
)

// The games.
var (
	Gomoku    = module(rules.Gomoku, "gomoku")
	Freestyle = module(rules.Freestyle, "gomoku")
	Renju     = module(rules.Renju, "renju")
	Pente     = module(rules.Pente, "pente")
)

func module(variant rules.Variant, ladder string) *game.Module {
	info := game.Info{Name: string(variant), Size: variant.Size(), Fouls: variant == rules.Renju, Family: rating.Five, Ladder: ladder}
	for _, opening := range variant.Openings() {
		info.Openings = append(info.Openings, string(opening))
	}
	return &game.Module{Info: info, Engine: computer{}, New: func(spec game.Spec) (game.Position, error) {
		start, err := rules.New(variant, rules.Opening(spec.Opening))
		return Position{start}, err
	}}
}

// computer lends the engines that the whole process shares.
type computer struct{}

func (computer) Decide(ctx context.Context, p game.Position, effort game.Effort) string {
	return engine.Shared.Decide(ctx, p.(Position).Game, engine.Effort(effort)).String()
}

func (computer) Suggest(ctx context.Context, p game.Position, effort game.Effort) (string, error) {
	action, err := engine.Shared.Suggest(ctx, p.(Position).Game, engine.Effort(effort))
	return action.String(), err
}
