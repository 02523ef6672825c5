// Package pool lends engines, so that the searches of all games together never
// take more than so many processors. It shares those among the askers that fair.For has named.
package pool

import (
	"context"
	"runtime"
	"time"

	"github.com/herna-hall/herna/internal/platform/fair"
)

const mostWaiting = 256

// Processors are the places at which searches run.
type Processors struct {
	queue *fair.Queue
	free  chan bool // whether the place has had its thread added
}

// NewProcessors makes so many places.
func NewProcessors(places int) *Processors {
	p := &Processors{queue: fair.NewQueue(fair.Limits{Places: places, Waiting: mostWaiting}), free: make(chan bool, places)}
	for range places {
		p.free <- false
	}
	return p
}

// Shared are those of the whole process: half its processors, and at most eight.
var Shared = NewProcessors(max(1, min(8, runtime.GOMAXPROCS(0)/2)))

// Pool has one game's engines, at most one for each processor.
type Pool[Engine any] struct {
	processors *Processors
	idle       chan *Engine
	make       func() *Engine
}

// New makes a pool, whose engines are made only when no other is idle.
func New[Engine any](processors *Processors, newEngine func() *Engine) *Pool[Engine] {
	return &Pool[Engine]{processors, make(chan *Engine, cap(processors.free)), newEngine}
}

// With runs work on an engine once the asker's turn has come, or fails as fair.Queue.Enter does.
func (p *Pool[Engine]) With(ctx context.Context, work func(*Engine)) error {
	leave, err := p.processors.queue.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	if !<-p.processors.free {
		addThread()
	}
	defer func() { p.processors.free <- true }()
	unhurried(func() {
		var e *Engine
		select {
		case e = <-p.idle:
		default:
			e = p.make()
		}
		work(e)
		p.idle <- e
	})
	return nil
}

// Share cuts the time for a search to the asker's share of the processors, and to
// the context's deadline. Zero, for no limit, stays zero.
func (p *Pool[Engine]) Share(ctx context.Context, length time.Duration) time.Duration {
	if length == 0 {
		return 0
	}
	length /= time.Duration(p.processors.queue.Crowd(ctx))
	if deadline, ok := ctx.Deadline(); ok {
		length = min(length, time.Until(deadline))
	}
	return max(length, time.Millisecond)
}
