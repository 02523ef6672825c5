package explorer

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/lease"
)

const (
	// A span is made in memory, at about 40 bytes an entry.
	spanEntries = 1 << 20
	checkEvery  = time.Hour
)

// Indexer keeps the index in step with the games. What is done is known from the database alone,
// so it may be stopped anywhere, and any number may run, of which one at a time works on a source.
type Indexer struct {
	Index
	// Rest is how many times as long as it has worked it then leaves the processor alone.
	Rest int
	// SpanEntries is the size at which a span is full.
	SpanEntries int
	// Progress, which may be nil, hears how far the numbers of a source's games are indexed.
	Progress func(done, total int64)

	followers [2]*follower
}

// follower is an Indexer's work on one source.
type follower struct {
	*Indexer
	*writer
	games, deeds pulse // as they were when all was last in step
	checked      time.Time
	sound        map[int64]bool // the spans that have been checked since
}

// NewIndexer gives one that takes no rest.
func NewIndexer(x Index) *Indexer {
	indexer := &Indexer{Index: x, SpanEntries: spanEntries}
	for _, source := range []Source{Collected, Hall} {
		indexer.followers[source] = &follower{Indexer: indexer, writer: newWriter(x.Store, source), sound: map[int64]bool{}}
	}
	return indexer
}

// Follow brings a source's index up to date, unless another process is doing so.
func (x *Indexer) Follow(ctx context.Context, source Source) error {
	return lease.IfHeld(x.followers[source].follow(ctx), nil)
}

// CatchUp is Follow, but waits for any other process.
func (x *Indexer) CatchUp(ctx context.Context, source Source) error {
	for {
		if err := x.followers[source].follow(ctx); !errors.Is(err, lease.ErrHeld) {
			return err
		}
		if err := pause(ctx, 200*time.Millisecond); err != nil {
			return err
		}
	}
}

// Outdate has every span made anew. Each serves until then.
func (x Index) Outdate(ctx context.Context) error {
	return x.Store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `UPDATE explorer_spans SET signature = ?`, outdated); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Action: "reindex-explorer"})
	})
}

func (f *follower) follow(ctx context.Context) (err error) {
	games, err := pulseOf(ctx, f.Store, tables[f.source].name)
	if err != nil {
		return err
	}
	// Whatever changes or removes a stored game is a deed in the audit log.
	deeds, err := pulseOf(ctx, f.Store, "audit_log")
	if err != nil {
		return err
	}
	if deeds != f.deeds || time.Since(f.checked) > checkEvery {
		f.deeds, f.checked, f.games = deeds, time.Now(), pulse{last: -1}
		clear(f.sound)
	}
	if games == f.games {
		return nil
	}
	if _, due, err := f.plan(ctx, games.last, true); err != nil {
		return err
	} else if due {
		if err := f.claim(ctx); err != nil {
			return err
		}
		if err := errors.Join(f.work(ctx, games.last), f.release(ctx)); err != nil {
			return err
		}
	}
	f.games = games
	return nil
}

// work plans again under the lease, since another process may have held it meanwhile.
func (f *follower) work(ctx context.Context, last int64) error {
	for {
		if err := f.sweep(ctx); err != nil {
			return err
		}
		j, due, err := f.plan(ctx, last, false)
		if err != nil || !due {
			return err
		}
		made, pages, err := f.read(ctx, j)
		if err != nil {
			return err
		}
		if err := f.save(ctx, made, pages); err != nil {
			return err
		}
		if f.Progress != nil && made.last <= last {
			f.Progress(made.last, last)
		}
	}
}

func (x *Indexer) rest(ctx context.Context, begun time.Time) error {
	return pause(ctx, time.Duration(x.Rest)*time.Since(begun))
}
