package referee

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
)

const (
	// An event's views and its chat each get a budget in bytes a second, so
	// that a great crowd hears less often instead of crowding out the moves.
	eventNewsRate  = 1 << 20
	eventNewsShare = 8 // of a throttled link
	viewEvery      = 300 * time.Millisecond
	eventChatKept  = 20
	eventChatBatch = 10
	recheckEvery   = 2 * time.Second // who is crowded, which changes with no word to the event
)

// eventRoom is who follows a tournament, and what they have been told.
type eventRoom struct {
	watchers map[*session]watcher
	told     map[int64]wire.EventSelf
	chat     []wire.Line
	unsaid   int // of its last lines

	untold, unshown              bool
	nextView, nextChat, nextTell time.Time
}

type watcher struct {
	page  int
	quiet bool // wants no chat while playing
}

func newEventRoom() eventRoom {
	return eventRoom{watchers: map[*session]watcher{}, told: map[int64]wire.EventSelf{}}
}

func (r *eventRoom) touch() { r.untold, r.unshown = true, true }

func (e *event) watch(c eventCall) (any, error) {
	w := watcher{page: max(0, c.args.Page), quiet: c.args.Quiet}
	_, again := e.room.watchers[c.session]
	e.room.watchers[c.session] = w
	news := wire.EventNews{Event: e.ID, You: e.selfOf(c.by.ID), Organises: c.by.Organises(e.Event), Arbitrates: c.by.Arbitrates(e.Event)}
	news.View = e.views()(w.page, news.Organises)
	if !again && !w.deaf(c.session) {
		news.Lines = e.room.chat[:len(e.room.chat)-e.room.unsaid]
	}
	return news, nil
}

func (w watcher) deaf(s *session) bool { return w.quiet && s.person.playing() }

func (e *event) unwatch(c eventCall) (any, error) {
	delete(e.room.watchers, c.session)
	return nil, nil
}

func (e *event) say(c eventCall) (any, error) {
	r := &e.room
	switch entry := e.Entry(c.by.ID); {
	case entry != nil && entry.State == store.EntryRefused:
		return nil, wire.Barred
	case r.unsaid >= eventChatBatch:
		return nil, wire.RateLimited
	}
	line, err := e.h.line(c.call)
	if err != nil {
		return nil, err
	}
	c.person.remember(line, nil)
	r.chat = append(r.chat[max(0, len(r.chat)+1-eventChatKept):], line)
	r.unsaid++
	return nil, nil
}

func (e *event) tellRoom(now time.Time) {
	r := &e.room
	if r.untold || now.After(r.nextTell) {
		r.untold, r.nextTell = false, now.Add(recheckEvery)
		e.tellEntrants()
		for s := range r.watchers {
			if e.h.sessions[s.jid] != s {
				delete(r.watchers, s)
			}
		}
	}
	if r.unshown && !now.Before(r.nextView) {
		r.unshown, r.nextView = false, now.Add(max(viewEvery, e.showViews()))
	}
	if r.unsaid > 0 && !now.Before(r.nextChat) {
		var jids []string
		for s, w := range r.watchers {
			if !w.deaf(s) {
				jids = append(jids, s.jid)
			}
		}
		lines := r.chat[len(r.chat)-r.unsaid:]
		r.unsaid, r.nextChat = 0, now.Add(e.broadcast(jids, wire.EventNews{Type: "event-chat", Event: e.ID, Lines: lines}))
	}
}

// tellEntrants gives each player who is online their own state, if it has changed.
func (e *event) tellEntrants() {
	selfOf := e.selves()
	for _, entry := range e.Entries {
		p := e.h.people[entry.Account]
		if p == nil || !p.online() {
			continue
		}
		if self := selfOf(p.ID); self != e.room.told[p.ID] {
			e.room.told[p.ID] = self
			e.h.tell(p, nil, link.Normal, wire.EventNews{Type: "event-you", Event: e.ID, You: &self})
		}
	}
}

// showViews sends every watcher their page, and returns the time that this costs.
func (e *event) showViews() (cost time.Duration) {
	type edition struct {
		page      int
		organises bool
	}
	readers := map[edition][]string{}
	for s, w := range e.room.watchers {
		key := edition{w.page, actorOf(s.person).Organises(e.Event)}
		readers[key] = append(readers[key], s.jid)
	}
	if len(readers) == 0 {
		return 0
	}
	view := e.views()
	for key, jids := range readers {
		cost += e.broadcast(jids, wire.EventNews{Type: "event", Event: e.ID, View: view(key.page, key.organises)})
	}
	return cost
}

func (e *event) broadcast(jids []string, news wire.EventNews) (cost time.Duration) {
	if len(jids) == 0 {
		return 0
	}
	payload, load := wire.Encode(news), e.h.link.Load()
	e.h.say(func() { e.h.link.Send(jids, payload, link.Lobby, nil) })
	rate := eventNewsRate
	if load.Rate > 0 {
		rate = max(1, load.Rate/eventNewsShare)
	}
	return time.Duration(len(jids)*(len(payload)+load.Overhead)) * time.Second / time.Duration(rate)
}
