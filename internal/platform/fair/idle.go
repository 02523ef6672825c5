package fair

import (
	"context"
	"errors"
	"slices"
)

// ErrWanted is the cause with which a context from WhenIdle ends.
var ErrWanted = errors.New("somebody else wants the place")

type yieldKey struct{}

// WhenIdle marks work that only uses what nobody else wants. It is served last, is no part of anybody's
// Crowd, and its context ends with ErrWanted as soon as another asker has to wait for a place that it holds.
func WhenIdle(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	return context.WithValue(ctx, yieldKey{}, func() { cancel(ErrWanted) }), func() { cancel(nil) }
}

// yieldOf is nil unless the work is marked by WhenIdle.
func yieldOf(ctx context.Context) func() {
	yield, _ := ctx.Value(yieldKey{}).(func())
	return yield
}

func (c *claim) idle() bool { return c.yield != nil }

// makeWay asks idle work to leave, if any other waits.
func (q *Queue) makeWay() {
	if !slices.ContainsFunc(q.holding, (*claim).idle) || !slices.ContainsFunc(q.waiting, func(c *claim) bool { return !c.idle() }) {
		return
	}
	for _, c := range q.holding {
		if c.idle() {
			c.yield()
		}
	}
}
