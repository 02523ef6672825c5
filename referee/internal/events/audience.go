package events

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store/contests"
)

const (
	viewEvery      = 300 * time.Millisecond
	eventChatKept  = 20
	eventChatBatch = 10
	recheckEvery   = 2 * time.Second // who is crowded, which changes with no word to the event
)

// eventRoom is who follows a tournament, and what they have been told.
type eventRoom struct {
	watchers map[*room.Session]watcher
	told     map[int64]wire.EventSelf
	chat     []wire.Line
	unsaid   int // of its last lines
	ranking  ranking

	untold, unshown              bool
	nextView, nextChat, nextTell time.Time
}

type watcher struct {
	page  int
	quiet bool // wants no chat while playing
}

func newEventRoom() eventRoom {
	return eventRoom{watchers: map[*room.Session]watcher{}, told: map[int64]wire.EventSelf{}}
}

func (r *eventRoom) touch() { r.untold, r.unshown, r.ranking.stale = true, true, true }

func (e *event) watch(c eventCall) (any, error) {
	w := watcher{page: max(0, c.args.Page), quiet: c.args.Quiet}
	_, again := e.room.watchers[c.Session]
	e.room.watchers[c.Session] = w
	news := wire.EventNews{Event: e.ID, You: e.selfOf(c.by.ID), Organises: c.by.Organises(e.Event), Arbitrates: c.by.Arbitrates(e.Event)}
	news.View = e.views()(w.page, news.Organises)
	if !again && !w.deaf(c.Session) {
		news.Lines = e.room.chat[:len(e.room.chat)-e.room.unsaid]
	}
	return news, nil
}

func (w watcher) deaf(s *room.Session) bool { return w.quiet && s.Person.Playing() }

func (e *event) unwatch(c eventCall) (any, error) {
	delete(e.room.watchers, c.Session)
	return nil, nil
}

func (e *event) say(c eventCall) (any, error) {
	r := &e.room
	switch entry := e.Entry(c.by.ID); {
	case entry != nil && entry.State == contests.EntryRefused:
		return nil, wire.Barred
	case r.unsaid >= eventChatBatch:
		return nil, wire.RateLimited
	}
	line, err := e.h.Line(c.Call)
	if err != nil {
		return nil, err
	}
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
			if s.Ended() {
				delete(r.watchers, s)
			}
		}
	}
	if r.unshown && !now.Before(r.nextView) {
		r.unshown, r.nextView = false, now.Add(max(viewEvery, e.showViews()))
	}
	if r.unsaid > 0 && !now.Before(r.nextChat) {
		var listeners []*room.Session
		for s, w := range r.watchers {
			if !w.deaf(s) {
				listeners = append(listeners, s)
			}
		}
		lines := r.chat[len(r.chat)-r.unsaid:]
		r.unsaid, r.nextChat = 0, now.Add(e.h.Broadcast(listeners, wire.EventNews{Type: "event-chat", Event: e.ID, Lines: lines}))
	}
}

// tellEntrants gives each player who is online their own state, if it has changed.
func (e *event) tellEntrants() {
	selfOf := e.selves()
	for _, entry := range e.Entries {
		p := e.h.Person(entry.Account)
		if p == nil || !p.Online() {
			continue
		}
		if self := selfOf(p.ID); self != e.room.told[p.ID] {
			e.room.told[p.ID] = self
			e.h.Tell(p, wire.EventNews{Type: "event-you", Event: e.ID, You: &self})
		}
	}
}

// showViews sends every watcher their page, and returns the time that this costs.
func (e *event) showViews() (cost time.Duration) {
	type edition struct {
		page      int
		organises bool
	}
	readers := map[edition][]*room.Session{}
	for s, w := range e.room.watchers {
		key := edition{w.page, actorOf(s.Person).Organises(e.Event)}
		readers[key] = append(readers[key], s)
	}
	if len(readers) == 0 {
		return 0
	}
	view := e.views()
	for key, listeners := range readers {
		cost += e.h.Broadcast(listeners, wire.EventNews{Type: "event", Event: e.ID, View: view(key.page, key.organises)})
	}
	return cost
}
