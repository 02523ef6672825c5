package explorer

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	gamesAtOnce = 200
	longGame    = 400 // in entries, for which there is room from the start
	// A transaction writes about 100 kB, since on SQLite a move waits for it.
	bytesAtOnce = 100 << 10
	pagesAtOnce = 24
	outdated    = -1 // as a signature
)

// span is a row of explorer_spans.
type span struct {
	id, after, last, version, signature int64
	entries                             int
	ready                               bool
}

func spansOf(ctx context.Context, s *store.Store, source Source) ([]span, error) {
	return query.All(ctx, s.Reader, func(s *span) []any {
		return []any{&s.id, &s.after, &s.last, &s.version, &s.signature, &s.entries, &s.ready}
	}, `SELECT id, after_id, last_id, version, signature, entries, ready FROM explorer_spans WHERE source = ? ORDER BY after_id`, source)
}

// job is a range of games to make one span of, in place of those within it.
type job struct {
	after, last int64
	fresh       bool // no span has them yet, so the new one may end sooner
}

// read replays a job's games.
func (f *follower) read(ctx context.Context, j job) (span, [][]byte, error) {
	made, renewed := span{after: j.after, last: j.after}, time.Now()
	entries := make([]entry, 0, min(int(j.last-j.after)*longGame, f.SpanEntries+longGame))
	for made.last < j.last && (!j.fresh || len(entries) < f.SpanEntries) {
		begun := time.Now()
		games, err := tables[f.source].candidates(ctx, f.Store, made.last, j.last, gamesAtOnce)
		if err == nil && f.source == Hall && len(games) > 0 {
			err = rate(ctx, f.Store, games)
		}
		if err != nil {
			return made, nil, err
		}
		if len(games) == 0 {
			made.last = j.last
		}
		for i := 0; i < len(games) && (!j.fresh || len(entries) < f.SpanEntries); i++ {
			g := &games[i]
			if g.Source = f.source; g.shown {
				entries = f.enter(entries, &g.Game, uint32(g.ID-j.after)) //nolint:gosec // no table has 2³² rows
			}
			made.last, made.signature = g.ID, made.signature+g.term
		}
		if err := f.rest(ctx, begun); err != nil {
			return made, nil, err
		}
		if time.Since(renewed) > leaseLength/3 {
			if err := f.leased(ctx, func(*store.Tx) error { return nil }); err != nil {
				return made, nil, err
			}
			renewed = time.Now()
		}
	}
	made.entries = len(entries)
	return made, pack(entries, uint32(made.last-made.after)), nil //nolint:gosec // likewise
}

// save writes a span's pages, and with the last of them puts it in the place of the spans of its range.
func (f *follower) save(ctx context.Context, made span, pages [][]byte) error {
	for next, begun := 0, false; !begun || next < len(pages); begun = true {
		from := next
		for size := 0; next < len(pages) && size < bytesAtOnce; next++ {
			size += len(pages[next])
		}
		err := f.leased(ctx, func(tx *store.Tx) (err error) {
			if !begun {
				made.id, err = tx.Insert(ctx, `INSERT INTO explorer_spans (source, after_id, last_id, version, signature, entries, pages, ready)
					VALUES (?, ?, ?, ?, ?, ?, ?, 0)`, f.source, made.after, made.last, f.version(), made.signature, made.entries, len(pages))
				if err != nil {
					return err
				}
			}
			var rows [][]any
			for i := from; i < next; i++ {
				if pages[i] != nil {
					rows = append(rows, []any{made.id*pagesPerSpan + int64(i), pages[i]})
				}
			}
			if err := tx.LoadRows(ctx, "explorer_pages (id, entries)", rows); err != nil || next < len(pages) {
				return err
			}
			return tx.Exec(ctx, `UPDATE explorer_spans SET ready = (id = ?) WHERE source = ? AND after_id >= ? AND after_id < ?`,
				made.id, f.source, made.after, made.last)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// sweep deletes the spans that were replaced, or left half written.
func (f *follower) sweep(ctx context.Context) error {
	idle, err := query.All(ctx, f.Store.Reader, func(s *[2]int64) []any { return []any{&s[0], &s[1]} },
		`SELECT id, pages FROM explorer_spans WHERE source = ? AND ready = 0`, f.source)
	for _, s := range idle {
		id, first, beyond := s[0], s[0]*pagesPerSpan, s[0]*pagesPerSpan+max(s[1], 1)
		for ; err == nil && first < beyond; first += pagesAtOnce {
			err = f.leased(ctx, func(tx *store.Tx) error {
				upTo := min(first+pagesAtOnce, beyond)
				if err := tx.Exec(ctx, `DELETE FROM explorer_pages WHERE id >= ? AND id < ?`, first, upTo); err != nil || upTo < beyond {
					return err
				}
				return tx.Exec(ctx, `DELETE FROM explorer_spans WHERE id = ?`, id)
			})
		}
	}
	return err
}
