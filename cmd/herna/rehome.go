package main

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store/leases"
)

// rehome gives what rooms that are no longer listed have left to the first room. Only a
// process with the site knows all the rooms. The first try comes before any referee of
// its own starts; the job that it returns goes on trying while an old room is held.
func (p *process) rehome(ctx context.Context) func(context.Context) error {
	rooms := p.roomNames()
	try := func(ctx context.Context) (held []string, done bool) {
		emptied, held, err := leases.Rehome(ctx, p.store, rooms)
		if len(emptied) > 0 {
			p.log.Info().Strs("from", emptied).Str("to", rooms[0]).Msg("moved the games and events of rooms that are no longer listed")
		}
		if err != nil && ctx.Err() == nil {
			p.log.Warn().Err(err).Msg("cannot move the games and events of rooms that are no longer listed; trying again")
		}
		return held, err == nil && len(held) == 0
	}
	held, done := try(ctx)
	if len(held) > 0 {
		p.log.Info().Strs("rooms", held).Msg("rooms that are no longer listed still have a referee; their games and events move when it has stopped")
	}
	return func(ctx context.Context) error {
		for !done && sleep(ctx, time.Second) {
			_, done = try(ctx)
		}
		return nil
	}
}
