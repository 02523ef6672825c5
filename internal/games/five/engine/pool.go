package engine

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/rules"
)

// Pool lends engines, each of which takes its memory at first use.
type Pool struct{ engines *pool.Pool[Engine] }

// NewPool makes a pool with so many processors of its own.
func NewPool(processors int) *Pool { return poolOn(pool.NewProcessors(processors)) }

// Shared is the pool of the whole process.
var Shared = poolOn(pool.Shared)

func poolOn(processors *pool.Processors) *Pool {
	return &Pool{pool.New(processors, func() *Engine { return New(DefaultTable, rand.Uint64()) })}
}

func (p *Pool) with(ctx context.Context, work func(*Engine)) error { return p.engines.With(ctx, work) }

// Decide is Suggest within effort.Time, the wait included. If no engine comes
// free in time, the answer is that of a glance, since a game must go on.
func (p *Pool) Decide(ctx context.Context, g *rules.Game, effort Effort) rules.Action {
	ctx, cancel := context.WithTimeout(ctx, effort.Time)
	defer cancel()
	action, err := p.Suggest(ctx, g, effort)
	if err != nil {
		return New(0, rand.Uint64()).Decide(context.WithoutCancel(ctx), g, Effort{Level: effort.Level, Nodes: 500})
	}
	return action
}

// Suggest is Engine.Decide once the asker's turn has come. The smaller their share
// of the pool, the shorter the search.
func (p *Pool) Suggest(ctx context.Context, g *rules.Game, effort Effort) (action rules.Action, err error) {
	err = p.with(ctx, func(e *Engine) {
		effort.Time = max(p.engines.Share(ctx, effort.Time), time.Millisecond)
		action = e.Decide(ctx, g, effort)
	})
	return action, err
}
