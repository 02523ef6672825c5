package reversi

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine"
)

func seeded(seed uint64) (game.Engine, func(context.Context, game.Position) string) {
	dice := rand.New(rand.NewPCG(seed, 1))
	return ownEngine{engine.New(engine.DefaultTable, seed)}, func(context.Context, game.Position) string { return deal(dice.Uint64()) }
}

// ownEngine is shared with nobody, so its dice and its table know only its own games.
type ownEngine struct{ engine *engine.Engine }

func (e ownEngine) Decide(ctx context.Context, p game.Position, effort game.Effort) string {
	return e.engine.Decide(ctx, p.(*position).game.Board(), effort).String()
}

func (e ownEngine) Suggest(ctx context.Context, p game.Position, effort game.Effort) (string, error) {
	return e.Decide(ctx, p, effort), nil
}
