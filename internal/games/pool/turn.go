package pool

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
)

// Task is a search of some position, shaped like an engine's method.
type Task[Engine, Position, Answer any] func(*Engine, context.Context, Position, game.Effort) Answer

// InTurn runs a task once the asker's turn has come. The smaller their share of the processors, the shorter it is.
func InTurn[E, P, A any](ctx context.Context, p *Pool[E], task Task[E, P, A], position P, effort game.Effort) (answer A, err error) {
	err = p.With(ctx, func(e *E) {
		effort.Time = p.Share(ctx, effort.Time)
		answer = task(e, ctx, position, effort)
	})
	return answer, err
}

// Glance is a search so short that it needs no turn.
type Glance[Engine any] struct {
	// New makes an engine that takes little memory.
	New   func() *Engine
	Nodes int
}

// InTime is InTurn within effort.Time, the wait included. If no engine comes
// free in time, the answer is that of a glance, since a game must go on.
func InTime[E, P, A any](ctx context.Context, p *Pool[E], task Task[E, P, A], position P, effort game.Effort, glance Glance[E]) A {
	if effort.Time > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, effort.Time)
		defer cancel()
	}
	answer, err := InTurn(ctx, p, task, position, effort)
	if err != nil {
		return task(glance.New(), context.WithoutCancel(ctx), position, game.Effort{Level: effort.Level, Nodes: glance.Nodes})
	}
	return answer
}
