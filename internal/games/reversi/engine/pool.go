package engine

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/rules/reversi"
)

// Pool lends engines. Its With runs any work on one, such as a turn of a review.
type Pool struct{ *pool.Pool[Engine] }

// NewPool makes a pool whose searches run on these processors.
func NewPool(processors *pool.Processors) Pool {
	return Pool{pool.New(processors, func() *Engine { return New(DefaultTable, rand.Uint64()) })}
}

// Shared is the pool of the whole process.
var Shared = NewPool(pool.Shared)

var glance = pool.Glance[Engine]{New: func() *Engine { return New(0, rand.Uint64()) }, Nodes: 2000}

// Decide is Engine.Decide, come what may.
func (p Pool) Decide(ctx context.Context, b reversi.Board, effort game.Effort) reversi.Square {
	return pool.InTime(ctx, p.Pool, (*Engine).Decide, b, effort, glance)
}

// Suggest is Engine.Decide in the asker's turn.
func (p Pool) Suggest(ctx context.Context, b reversi.Board, effort game.Effort) (reversi.Square, error) {
	return pool.InTurn(ctx, p.Pool, (*Engine).Decide, b, effort)
}
