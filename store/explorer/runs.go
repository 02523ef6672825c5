package explorer

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/herna-hall/herna/store/internal/query"
)

const (
	crowdedBytes  = 16 << 10 // some 3,000 games
	mostKeptBytes = 32 << 20
)

// Crowded keeps the runs of the keys that many games reach, such as the empty board's, which are megabytes to fetch.
// They are kept by span, and a span never changes nor does its number come again, so none can be out of date.
type Crowded struct {
	mutex sync.Mutex
	runs  map[uint64]map[int64][]byte // by key, and then by span; the inner maps are only ever replaced
	bytes int
}

func (c *Crowded) of(key uint64) map[int64][]byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.runs[key]
}

func (c *Crowded) keep(key uint64, runs map[int64][]byte) {
	size := bytesOf(runs)
	if size < crowdedBytes || size > mostKeptBytes {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bytes += size - bytesOf(c.runs[key]); c.runs == nil || c.bytes > mostKeptBytes {
		c.runs, c.bytes = map[uint64]map[int64][]byte{}, size
	}
	c.runs[key] = runs
}

func bytesOf(runs map[int64][]byte) (n int) {
	for _, packed := range runs {
		n += len(packed)
	}
	return n
}

// runs gives a key's games, the latest first. One statement reads them, so it sees no span half exchanged.
func (x Index) runs(ctx context.Context, key uint64) ([]run, error) {
	kept := x.Crowded.of(key)
	list, args := query.In(slices.Collect(maps.Keys(kept)))
	runs, err := query.All(ctx, x.Store.Reader, func(r *run) []any { return []any{&r.span, &r.source, &r.id, pageScanner{key, &r.packed}} },
		`SELECT s.id, s.source, s.last_id, p.entries FROM explorer_spans s LEFT JOIN explorer_pages p
		ON p.id = CASE WHEN s.id IN `+list+` THEN -1 ELSE s.id * ? + ((s.pages * ?) >> 16) END
		WHERE s.ready = 1 AND s.version = ?`, append(args, pagesPerSpan, slot(key), x.version())...)
	if err != nil {
		return nil, err
	}
	now := make(map[int64][]byte, len(runs))
	for i, r := range runs {
		if packed, known := kept[r.span]; known {
			runs[i].packed = packed
		}
		now[r.span] = runs[i].packed
	}
	x.Crowded.keep(key, now)
	runs = slices.DeleteFunc(runs, func(r run) bool { return r.packed == nil })
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(b.source, a.source), cmp.Compare(b.id, a.id)) })
	return runs, nil
}

// pageScanner copies one key's run out of the driver's page.
type pageScanner struct {
	key uint64
	run *[]byte
}

func (s pageScanner) Scan(value any) error {
	page, _ := value.([]byte)
	found, err := runOf(page, s.key)
	*s.run = slices.Clone(found)
	return err
}
