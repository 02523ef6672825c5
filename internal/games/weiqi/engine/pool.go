package engine

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Pool lends engines. Its With runs any work on one, such as a turn of a review.
type Pool struct{ *pool.Pool[Engine] }

// NewPool makes a pool whose searches run on these processors.
func NewPool(processors *pool.Processors) Pool {
	return Pool{pool.New(processors, func() *Engine { return New(rand.Uint64()) })}
}

// Shared is the pool of the whole process.
var Shared = NewPool(pool.Shared)

func glance(playouts int) pool.Glance[Engine] {
	return pool.Glance[Engine]{New: func() *Engine { return New(rand.Uint64()) }, Nodes: playouts}
}

// Suggest is Engine.Decide in the asker's turn.
func (p Pool) Suggest(ctx context.Context, g *weiqi.Game, effort game.Effort) (Decision, error) {
	return pool.InTurn(ctx, p.Pool, (*Engine).Decide, g, effort)
}

// Decide is Engine.Decide, come what may.
func (p Pool) Decide(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	return pool.InTime(ctx, p.Pool, (*Engine).Decide, g, effort, glance(32))
}

// Finish is Engine.Finish, come what may.
func (p Pool) Finish(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	return pool.InTime(ctx, p.Pool, (*Engine).Finish, g, effort, glance(32))
}

// Judge is Engine.Judge, come what may.
func (p Pool) Judge(ctx context.Context, g *weiqi.Game, effort game.Effort) Judgement {
	return pool.InTime(ctx, p.Pool, (*Engine).Judge, g, effort, glance(judgeFewest))
}
