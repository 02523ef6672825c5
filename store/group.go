package store

import (
	"context"
	"database/sql"
	"time"
)

const (
	groupLimit    = 128
	groupCourtesy = 2 * time.Millisecond // how long a group goes on while a referee waits
	groupPatience = 15 * time.Second
)

// group commits the small writes of many callers together, so that a crowd
// logging in costs a few disk syncs and not one each.
type group struct {
	store   *Store
	waiting chan *smallWrite
	cancel  context.CancelFunc
	stopped chan struct{}
}

type smallWrite struct {
	do   func(context.Context, *Tx) error
	done chan error
}

func startGroup(s *Store) *group {
	ctx, cancel := context.WithCancel(context.Background())
	g := &group{store: s, waiting: make(chan *smallWrite), cancel: cancel, stopped: make(chan struct{})}
	go g.run(ctx)
	return g
}

func (g *group) stop() {
	g.cancel()
	<-g.stopped
}

// WriteGrouped is write for short, frequent transactions. Do may run more than once,
// and must use the context that it is given.
func (s *Store) WriteGrouped(ctx context.Context, do func(context.Context, *Tx) error) error {
	w := &smallWrite{do: do, done: make(chan error, 1)}
	select {
	case s.group.waiting <- w:
		return <-w.done // not ctx: do writes to its caller's variables
	case <-s.group.stopped:
		return sql.ErrConnDone
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g *group) run(ctx context.Context) {
	defer close(g.stopped)
	for {
		select {
		case first := <-g.waiting:
			g.commit(ctx, first)
		case <-ctx.Done():
			return
		}
	}
}

func (g *group) commit(ctx context.Context, first *smallWrite) {
	ctx, cancel := context.WithTimeout(ctx, groupPatience)
	defer cancel()
	writes := []*smallWrite{first}
	err := g.store.Write(ctx, func(tx *Tx) error {
		began := time.Now()
		for i := 0; i < len(writes); i++ {
			if err := writes[i].do(ctx, tx); err != nil {
				return err
			}
			if len(writes) == groupLimit || g.store.turns.urgentWaits() && time.Since(began) > groupCourtesy {
				continue
			}
			select {
			case next := <-g.waiting:
				writes = append(writes, next)
			default:
			}
		}
		return nil
	})
	for _, w := range writes {
		if err == nil || len(writes) == 1 {
			w.done <- err
			continue
		}
		// One write's refusal must not fail the others.
		w.done <- g.store.Write(ctx, func(tx *Tx) error { return w.do(ctx, tx) })
	}
}
