package xmppd

import (
	"maps"
	"slices"
	"time"
)

// A room's news reaches its members a few at a time. Written to ten thousand
// sockets at once, it would hold up every move for half a second.
const (
	spreadPause = 4 * time.Millisecond
	spreadBatch = 16 // the fewest members served between two pauses
	spreadTime  = 3 * time.Second
	// maxNews bounds the messages that wait. Members notice a lost one by its number.
	maxNews = 256
)

// news is a stanza for every member who was in the room when it was published.
type news struct {
	number  int64
	element []byte
}

// publish gives a stanza to the owners at once, and to the members soon.
func (r *room) publish(st stanza) {
	for _, o := range r.owners {
		st.to = o.jid
		o.link.send(st)
	}
	if len(r.seated) == 0 || r.server.closed || st.kind == message && len(r.news) >= maxNews {
		return
	}
	st.to = "" // so that all can share one copy
	r.published++
	r.news = append(r.news, news{r.published, st.forPlayer()})
	if !r.spreading {
		r.spreading = true
		r.server.running.Go(r.spread)
	}
}

func (r *room) spread() {
	for {
		items, audience := r.nextRound()
		if items == nil {
			return
		}
		size := max(spreadBatch, len(audience)/int(spreadTime/spreadPause))
		for len(audience) > 0 {
			n := min(size, len(audience))
			if !r.deliver(items, audience[:n]) {
				break
			}
			if audience = audience[n:]; len(audience) > 0 {
				time.Sleep(spreadPause)
			}
		}
	}
}

func (r *room) nextRound() (items []news, audience []*member) {
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	items, r.news = r.news, nil
	if r.spreading = items != nil; r.spreading {
		audience = slices.AppendSeq(make([]*member, 0, len(r.seated)), maps.Values(r.seated))
	}
	return items, audience
}

// deliver reports false once the server has closed.
func (r *room) deliver(items []news, audience []*member) bool {
	r.server.mu.RLock()
	defer r.server.mu.RUnlock()
	for _, m := range audience {
		for _, item := range items {
			if m.nick != "" && item.number > m.since {
				m.session.write(item.element)
			}
		}
	}
	return !r.server.closed
}
