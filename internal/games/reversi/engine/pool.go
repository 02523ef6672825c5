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

// Decide is Suggest within effort.Time, the wait included. If no engine comes
// free in time, the answer is that of a glance, since a game must go on.
func (p Pool) Decide(ctx context.Context, b reversi.Board, effort game.Effort) reversi.Square {
	if effort.Time > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, effort.Time)
		defer cancel()
	}
	move, err := p.Suggest(ctx, b, effort)
	if err != nil {
		return New(0, rand.Uint64()).Decide(context.WithoutCancel(ctx), b, game.Effort{Level: effort.Level, Nodes: 2000})
	}
	return move
}

// Suggest is Engine.Decide once the asker's turn has come. The smaller their share of the processors, the shorter the search.
func (p Pool) Suggest(ctx context.Context, b reversi.Board, effort game.Effort) (move reversi.Square, err error) {
	err = p.With(ctx, func(e *Engine) {
		effort.Time = p.Share(ctx, effort.Time)
		move = e.Decide(ctx, b, effort)
	})
	return move, err
}
