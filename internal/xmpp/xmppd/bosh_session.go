package xmppd

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	// boshWindow is how many requests a client may have open.
	boshWindow = 2
	// boshMemory is how many answered requests can be sent again.
	boshMemory = boshWindow + 1
	// answerGrace is how long an old request waits for the answer to the command
	// that displaced it. Carrying that answer saves the client a whole exchange.
	answerGrace = 50 * time.Millisecond
)

// tryAgain is XEP-0124's recoverable error: the client resends what is unanswered.
var tryAgain = []byte(bodyTag + " type='error'/>")

// boshSession carries a session over a series of numbered HTTP requests.
type boshSession struct {
	*session
	sid  string
	hold int
	wait time.Duration

	intake sync.Mutex // held while requests are read, in order; taken before Server.mu

	state    sync.Mutex
	next     uint64     // the rid whose turn it is
	early    []*request // not yet read, since an earlier one is missing
	held     []*request // read and unanswered, oldest first
	answered []*request
}

type request struct {
	rid      uint64
	body     xmlstream.Element
	response []byte
	waiter   chan []byte // of the latest HTTP request with this rid
}

// exchange takes one HTTP request and waits for its response.
func (b *boshSession) exchange(ctx context.Context, rid uint64, body xmlstream.Element) []byte {
	b.hear()
	defer b.hear()
	waiter := make(chan []byte, 1)
	b.intake.Lock()
	allowed := b.allow(0)
	known := b.enter(rid, body, waiter)
	for r := b.nextInTurn(); r != nil; r = b.nextInTurn() {
		b.read(r.body)
		b.settle(r)
	}
	b.intake.Unlock()
	if !known {
		b.end(ending{"undefined-condition", "a BOSH request was out of sequence"})
		return terminate("item-not-found")
	}
	if !allowed {
		return terminate("policy-violation")
	}

	timeout := time.NewTimer(b.wait)
	defer timeout.Stop()
	select {
	case response := <-waiter:
		return response
	case <-ctx.Done(): // the request keeps its place, for the client to send it again
		return tryAgain
	case <-timeout.C:
	}
	b.answerThrough(rid)
	select {
	case response := <-waiter:
		return response
	default:
		return tryAgain
	}
}

// enter files a request, new or repeated. It reports false if the rid is outside the window.
func (b *boshSession) enter(rid uint64, body xmlstream.Element, waiter chan []byte) bool {
	b.state.Lock()
	defer b.state.Unlock()
	for _, list := range [...][]*request{b.answered, b.held, b.early} {
		for _, r := range list {
			switch {
			case r.rid != rid:
				continue
			case r.response != nil:
				waiter <- r.response
			default:
				r.waiter <- tryAgain
				r.waiter = waiter
			}
			return true
		}
	}
	if rid < b.next || rid >= b.next+boshWindow {
		return false
	}
	b.early = append(b.early, &request{rid: rid, body: body, waiter: waiter})
	return true
}

func (b *boshSession) nextInTurn() *request {
	b.state.Lock()
	defer b.state.Unlock()
	i := slices.IndexFunc(b.early, func(r *request) bool { return r.rid == b.next })
	if i < 0 {
		return nil
	}
	r := b.early[i]
	b.early, b.held = slices.Delete(b.early, i, i+1), append(b.held, r)
	b.next++
	return r
}

func (b *boshSession) read(body xmlstream.Element) {
	if body.Has("xmpp:restart", "true") || body.Has("xmpp:restart", "1") {
		b.open(body.Attr("to"))
	}
	for e := range body.Children() {
		if len(e.Raw) > b.server.config.MaxStanzaBytes {
			b.end(badXML(xmlstream.ErrTooLarge))
		}
		b.receive(e)
	}
	if body.Has("type", "terminate") {
		b.end(farewell)
	}
}

// settle leaves no more requests held than were agreed, now that r has been read.
func (b *boshSession) settle(r *request) {
	first, _ := r.body.Child(iq, "")
	expectsAnswer := first.Has("type", typeSet) || first.Has("type", typeGet)
	r.body = xmlstream.Element{}
	b.wake()

	b.state.Lock()
	defer b.state.Unlock()
	for len(b.held) > b.hold+1 || len(b.held) > b.hold && !expectsAnswer {
		b.answerOldest(nil, nil)
	}
	if len(b.held) > b.hold {
		oldest := b.held[0].rid
		time.AfterFunc(answerGrace, func() { b.answerThrough(oldest) })
	}
}

// answerThrough gives up holding the requests up to rid.
func (b *boshSession) answerThrough(rid uint64) {
	b.state.Lock()
	defer b.state.Unlock()
	for len(b.held) > 0 && b.held[0].rid <= rid {
		b.answerOldest(nil, nil)
	}
}

func (b *boshSession) wake() {
	b.state.Lock()
	defer b.state.Unlock()
	if b.ended.Load() != nil {
		b.held, b.early = append(b.held, b.early...), nil
	}
	var few [4][]byte
	for len(b.held) > 0 {
		batch, why := b.take(few[:0])
		if len(batch) == 0 && why == nil {
			return
		}
		b.answerOldest(batch, why)
	}
}

func (b *boshSession) answerOldest(batch [][]byte, why *ending) {
	head, tail := bodyTag+">", "</body>"
	switch {
	case why == nil:
	case *why == farewell:
		head = bodyTag + " type='terminate'>"
	default:
		head, tail = bodyTag+" type='terminate' condition='remote-stream-error'>", why.streamError()+tail
	}
	size := len(head) + len(tail)
	for _, element := range batch {
		size += len(element)
	}
	response := append(make([]byte, 0, size), head...)
	for _, element := range batch {
		response = append(response, element...)
	}
	r := b.held[0]
	r.response = append(response, tail...) //nolint:gocritic // response is not used again.
	r.waiter <- r.response
	b.held = slices.Delete(b.held, 0, 1)
	if b.answered = append(b.answered, r); len(b.answered) > boshMemory {
		b.answered = slices.Delete(b.answered, 0, 1)
	}
}

// probe has nothing to do: a BOSH client that is alive keeps asking.
func (b *boshSession) probe() {}

func (b *boshSession) released() { delete(b.server.polled, b.sid) }
