package engine

import (
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/rules"
)

const mostWaiting = 256

// Pool lends a fixed number of engines, so that searches never take more than that
// many processors. It shares them among the askers that fair.For has named.
type Pool struct {
	queue *fair.Queue
	idle  chan *Engine // nil stands for one not yet made
}

// NewPool makes a pool of so many engines. Each takes its memory at first use.
func NewPool(engines int) *Pool {
	p := &Pool{queue: fair.NewQueue(fair.Limits{Places: engines, Waiting: mostWaiting}), idle: make(chan *Engine, engines)}
	for range engines {
		p.idle <- nil
	}
	return p
}

// Shared is the pool of the whole process: half its processors, and at most eight.
var Shared = NewPool(max(1, min(8, runtime.GOMAXPROCS(0)/2)))

// with runs work on an engine, or fails as fair.Queue.Enter does.
func (p *Pool) with(ctx context.Context, work func(*Engine)) error {
	leave, err := p.queue.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	e := <-p.idle
	defer func() { p.idle <- e }()
	if e == nil {
		e = New(DefaultTable, rand.Uint64())
		addThread()
	}
	unhurried(func() { work(e) })
	return nil
}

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
		effort.Time /= time.Duration(p.queue.Crowd(ctx))
		if deadline, ok := ctx.Deadline(); ok {
			effort.Time = min(effort.Time, time.Until(deadline))
		}
		effort.Time = max(effort.Time, time.Millisecond)
		action = e.Decide(ctx, g, effort)
	})
	return action, err
}
