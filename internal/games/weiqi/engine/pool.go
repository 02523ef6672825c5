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

// task is a method of Engine.
type task[Answer any] func(*Engine, context.Context, *weiqi.Game, game.Effort) Answer

// inTurn runs a task once the asker's turn has come. The smaller their share of the processors, the shorter it is.
func (t task[Answer]) inTurn(ctx context.Context, p Pool, g *weiqi.Game, effort game.Effort) (answer Answer, err error) {
	err = p.With(ctx, func(e *Engine) {
		effort.Time = p.Share(ctx, effort.Time)
		answer = t(e, ctx, g, effort)
	})
	return answer, err
}

// inTime answers within effort.Time, the wait included. If no engine comes free
// in time, the answer is that of a glance of so many playouts, since a game must go on.
func (t task[Answer]) inTime(ctx context.Context, p Pool, g *weiqi.Game, effort game.Effort, glance int) Answer {
	if effort.Time > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, effort.Time)
		defer cancel()
	}
	answer, err := t.inTurn(ctx, p, g, effort)
	if err != nil {
		return t(New(rand.Uint64()), context.WithoutCancel(ctx), g, game.Effort{Level: effort.Level, Nodes: glance})
	}
	return answer
}

// Suggest is Engine.Decide in the asker's turn.
func (p Pool) Suggest(ctx context.Context, g *weiqi.Game, effort game.Effort) (Decision, error) {
	return task[Decision]((*Engine).Decide).inTurn(ctx, p, g, effort)
}

// Decide is Engine.Decide, come what may.
func (p Pool) Decide(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	return task[Decision]((*Engine).Decide).inTime(ctx, p, g, effort, 32)
}

// Finish is Engine.Finish, come what may.
func (p Pool) Finish(ctx context.Context, g *weiqi.Game, effort game.Effort) Decision {
	return task[Decision]((*Engine).Finish).inTime(ctx, p, g, effort, 32)
}

// Judge is Engine.Judge, come what may.
func (p Pool) Judge(ctx context.Context, g *weiqi.Game, effort game.Effort) Judgement {
	return task[Judgement]((*Engine).Judge).inTime(ctx, p, g, effort, judgeFewest)
}
