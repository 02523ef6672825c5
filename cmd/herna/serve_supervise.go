package main

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// supervise runs all until ctx ends or one fails. The referees stop first, so
// that they can store and announce their last words through the rest.
func (p *process) supervise(ctx context.Context, referees, rest []func(context.Context) error) error {
	restCtx, stopRest := context.WithCancel(context.WithoutCancel(ctx))
	defer stopRest()
	restGroup, restCtx := errgroup.WithContext(restCtx)
	for _, job := range rest {
		restGroup.Go(func() error { return job(restCtx) })
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(restCtx, stop)
	group, ctx := errgroup.WithContext(ctx)
	for _, job := range referees {
		group.Go(func() error { return job(ctx) })
	}
	<-ctx.Done()
	err := group.Wait()
	if p.xmpp != nil {
		p.xmpp.Close() // or held BOSH requests would delay the HTTP server's stop
	}
	stopRest()
	if restErr := restGroup.Wait(); err == nil {
		err = restErr
	}
	if err == nil {
		p.log.Info().Msg("stopped")
	}
	return err
}
