package explorer

import (
	"context"
	"slices"
	"time"
)

// longTail is the most games beyond the last span that are looked through again and again, if none is a candidate.
const longTail = 1000

// plan finds what is to be done next: a span whose games have changed, new games, or small spans to join.
// A first look also doubts the latest spans, and counts spans that are left to sweep as work.
func (f *follower) plan(ctx context.Context, last int64, first bool) (j job, due bool, err error) {
	spans, err := spansOf(ctx, f.Store, f.source)
	if err != nil {
		return j, false, err
	}
	untidy, end := len(spans), int64(0)
	spans = slices.DeleteFunc(spans, func(s span) bool { return !s.ready })
	for _, s := range spans {
		if first && s.last > last-recent {
			delete(f.sound, s.id)
		}
		if stale, err := f.isStale(ctx, s); err != nil || stale {
			return job{after: s.after, last: s.last}, stale, err
		}
		end = s.last
	}
	if due = last-end > longTail; !due && last > end {
		signature, err := tables[f.source].signature(ctx, f.Store, end, last)
		if err != nil {
			return j, false, err
		}
		due = signature != 0
	}
	if due {
		return job{after: end, last: last, fresh: true}, true, nil
	}
	j, due = joinable(spans, f.SpanEntries)
	return j, due || first && untidy > len(spans), nil
}

func (f *follower) isStale(ctx context.Context, s span) (bool, error) {
	if stale := s.version != f.version() || s.signature == outdated; stale || f.sound[s.id] {
		return stale, nil
	}
	begun := time.Now()
	signature, err := tables[f.source].signature(ctx, f.Store, s.after, s.last)
	if err != nil || signature != s.signature {
		return err == nil, err
	}
	f.sound[s.id] = true
	return false, f.rest(ctx, begun)
}

// joinable picks the last spans once they are four times the first of them, or nearly fill a span. So there
// are few, and a game is indexed again only a few times.
func joinable(spans []span, full int) (j job, found bool) {
	total := 0
	for i, s := range slices.Backward(spans) {
		if total += s.entries + 1; total > full {
			break
		}
		if i < len(spans)-1 && (total >= 4*(s.entries+1) || total >= full*3/4 && s.entries < full*3/4) {
			j, found = job{after: s.after, last: spans[len(spans)-1].last}, true
		}
	}
	return j, found
}
