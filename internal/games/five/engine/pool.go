package engine

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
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

func decide(e *Engine, ctx context.Context, g *rules.Game, effort game.Effort) rules.Action { //nolint:revive // the shape of a method
	return e.Decide(ctx, g, Effort(effort))
}

var glance = pool.Glance[Engine]{New: func() *Engine { return New(0, rand.Uint64()) }, Nodes: 500}

// Decide is Engine.Decide, come what may.
func (p *Pool) Decide(ctx context.Context, g *rules.Game, effort Effort) rules.Action {
	return pool.InTime(ctx, p.engines, decide, g, game.Effort(effort), glance)
}

// Suggest is Engine.Decide in the asker's turn.
func (p *Pool) Suggest(ctx context.Context, g *rules.Game, effort Effort) (rules.Action, error) {
	return pool.InTurn(ctx, p.engines, decide, g, game.Effort(effort))
}
