package kit

import (
	"context"
	"errors"
	"math"
	"net/http"
	"runtime"
	"time"

	"github.com/herna-hall/herna/internal/platform/fair"
)

// queues share out what requests compete for.
type queues struct {
	// pages bounds the work of all readers to what the processors and the database can do at once.
	pages *fair.Queue
	// changes bounds only each address, since writers mostly wait, and are committed in groups.
	changes *fair.Queue
	// The bodies in memory come to at most 32 MiB of forms and 64 MiB of uploads.
	forms, uploads *fair.Queue
}

func newQueues(limitFactor int) queues {
	const waiting = 2048
	places := min(max(2*runtime.GOMAXPROCS(0), 4), 16)
	each := min(places/2, 4) * limitFactor
	return queues{
		pages:   fair.NewQueue(fair.Limits{Places: places, PerAddress: each, Waiting: waiting}),
		changes: fair.NewQueue(fair.Limits{Places: math.MaxInt, PerAddress: each, Waiting: waiting}),
		forms:   fair.NewQueue(fair.Limits{Places: 256, PerAddress: 16 * limitFactor, Waiting: waiting}),
		uploads: fair.NewQueue(fair.Limits{Places: 8, PerAddress: 3 * limitFactor, Waiting: waiting}),
	}
}

func (q queues) forBody(size int64) *fair.Queue {
	if size > bodyLimit {
		return q.uploads
	}
	return q.forms
}

func (q queues) forMethod(method string) *fair.Queue {
	if method == http.MethodGet || method == http.MethodHead {
		return q.pages
	}
	return q.changes
}

// QueueError turns a full queue into its refusal, and hands back any other error.
func QueueError(err error) error {
	if errors.Is(err, fair.ErrBusy) {
		return ErrBusy
	}
	return err
}

// turn is the place in which a request is worked on. The request gives it up when
// it begins to write to its reader, or to wait for an engine, a hash or a photo.
type turn struct {
	http.ResponseWriter
	queue *fair.Queue
	leave func()
}

// nameAsker has every queue count the request against its sender.
func (r *Request) nameAsker() {
	asker := fair.Asker{Address: r.AddrKey()}
	if r.Account != nil {
		asker.Account = r.Account.ID
	}
	r.Request = r.WithContext(fair.For(r.Context(), asker))
}

// inTurn runs a handler when its turn has come, or not at all if its asker has gone by then.
func (r *Request) inTurn(handler Handler) error {
	t := &turn{ResponseWriter: r.W, queue: r.site.queues.forMethod(r.Method)}
	if err := t.take(r.Context()); err != nil {
		return err
	}
	defer t.end()
	r.W, r.Request = t, r.WithContext(fair.Waiving(r.Context(), t.end))
	defer r.abandonDownload()
	err := handler(r)
	if file, ok := r.W.(*download); ok && err == nil {
		return file.flush()
	}
	return err
}

// standAside lets others have the request's place for a while.
func (r *Request) standAside(while time.Duration) error {
	t := r.W.(*turn) //nolint:forcetypeassert // what a handler is given
	t.end()
	time.Sleep(while)
	return t.take(r.Context())
}

func (t *turn) take(ctx context.Context) error {
	leave, err := t.queue.Enter(ctx)
	if err == nil {
		t.leave = leave
	}
	return QueueError(err)
}

func (t *turn) end() { t.leave() }

func (t *turn) Write(data []byte) (int, error) {
	t.end()
	return t.ResponseWriter.Write(data)
}

func (t *turn) Unwrap() http.ResponseWriter { return t.ResponseWriter }
