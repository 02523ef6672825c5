package fair

import "context"

// Asker is whom work is done for. Addresses share a queue equally, and so do the
// accounts behind one, so more accounts win nobody more than an address's share.
type Asker struct {
	Address string // as clientaddr.Key gives it; all unknown ones are ""
	Account int64  // 0 for all of an address's visitors
}

type (
	askerKey  struct{}
	waiverKey struct{}
)

// For marks the work done under a context as the asker's.
func For(ctx context.Context, asker Asker) context.Context {
	return context.WithValue(ctx, askerKey{}, asker)
}

func askerOf(ctx context.Context) Asker {
	asker, _ := ctx.Value(askerKey{}).(Asker)
	return asker
}

// Waiving has a place given up, by leave, as soon as the work under the context
// joins a queue. Otherwise a long queue for one thing would use up the places of another.
func Waiving(ctx context.Context, leave func()) context.Context {
	return context.WithValue(ctx, waiverKey{}, leave)
}

func waive(ctx context.Context) {
	if leave, ok := ctx.Value(waiverKey{}).(func()); ok {
		leave()
	}
}
