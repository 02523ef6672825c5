package seek

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/users"
)

// However many seek and watch, a session gets one short list a second, and the room sends a few a tick.
const (
	rowsOfEach   = 8  // live, and by days
	listedOfEach = 32 // from which each watcher's rows are picked
	listEvery    = time.Second
	listsPerTick = 20
	reloadEvery  = time.Minute // for seeks by days that expire, and ratings that change
)

// list is the seeks on view in the lobby, and those who look at it.
type list struct {
	watchers map[*room.Session]bool // true while in the queue
	queue    []*room.Session
	next     time.Time // when the link can take another
	made     time.Time

	live, byDays []listed
	bots         []waitingBot
	loaded       time.Time // byDays; zero when stale
	loading      bool
	changed      bool // since the watchers were last queued
}

type listed struct {
	row    wire.SeekRow
	seeker users.Person
}

func (l listed) equal(other listed) bool {
	return l.row == other.row && l.seeker.School == other.seeker.School && maps.Equal(l.seeker.Blocked, other.seeker.Blocked)
}

// watch answers with nothing: the list follows as a notice, at the pace of all the others.
func (m *matchmaker) watch(c *room.Call) (any, error) {
	var asked wire.ChallengeCommand
	if json.Unmarshal(c.Payload(), &asked) != nil {
		return nil, wire.BadRequest.Because("quiet")
	}
	if l := &m.list; asked.Quiet {
		delete(l.watchers, c.Session)
	} else if _, watching := l.watchers[c.Session]; !watching {
		l.enqueue(c.Session)
	}
	return nil, nil
}

func (l *list) enqueue(s *room.Session) {
	if !l.watchers[s] && !slices.Contains(l.queue, s) {
		l.queue = append(l.queue, s)
	}
	l.watchers[s] = true
}

func (l *list) accountChanged(id int64) {
	if slices.ContainsFunc(l.byDays, func(seek listed) bool { return seek.seeker.ID == id }) {
		l.loaded = time.Time{}
	}
}

func (m *matchmaker) showList() {
	l, now := &m.list, m.h.Now()
	if len(l.watchers)+len(l.queue) == 0 {
		return
	}
	if now.Sub(l.made) >= listEvery {
		l.made = now
		m.refreshList()
	}
	if l.next.Before(now.Add(-listEvery / 10)) {
		l.next = now.Add(-listEvery / 10)
	}
	for sent := 0; sent < listsPerTick && len(l.queue) > 0 && !l.next.After(now); sent++ {
		s := l.queue[0]
		l.queue = l.queue[1:]
		if l.watchers[s] && !s.Ended() {
			l.watchers[s] = false
			l.next = l.next.Add(m.h.Broadcast([]*room.Session{s}, l.seenBy(s.Person)))
		}
	}
}

func (m *matchmaker) refreshList() {
	l := &m.list
	if !l.loading && m.h.Now().Sub(l.loaded) >= reloadEvery {
		m.loadByDays()
	}
	l.replace(&l.live, m.liveRows())
	maps.DeleteFunc(l.watchers, func(s *room.Session, _ bool) bool { return s.Ended() })
	if l.changed {
		l.changed = false
		for s, queued := range l.watchers {
			if !queued {
				l.watchers[s], l.queue = true, append(l.queue, s)
			}
		}
	}
}

func (l *list) replace(rows *[]listed, with []listed) {
	l.changed = l.changed || !slices.EqualFunc(*rows, with, listed.equal)
	*rows = with
}

func (m *matchmaker) liveRows() (rows []listed) {
	oldestFirst := func(a, b *liveSeek) int { return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.seeker, b.seeker)) }
	for _, s := range slices.SortedFunc(maps.Values(m.seeks), oldestFirst) {
		if p := m.h.Person(s.seeker); len(rows) < listedOfEach && m.canPlay(p) {
			rows = append(rows, listed{wire.SeekRow{Code: s.code, Player: p.In(s.settings.Spec), Settings: s.settings}, p.Account})
		}
	}
	return rows
}

func (m *matchmaker) loadByDays() {
	l, s := &m.list, m.h.Config().Store
	l.loading, l.loaded = true, m.h.Now()
	m.h.Background(func(ctx context.Context) func() {
		rows, err := readByDays(ctx, s)
		return func() {
			if l.loading = false; err != nil {
				l.loaded = time.Time{}
				return
			}
			l.replace(&l.byDays, rows)
		}
	})
}

func readByDays(ctx context.Context, s *store.Store) ([]listed, error) {
	seeks, err := challenges.Seeks(ctx, s, challenges.Query{ByDays: true, Children: true, Span: store.Span{Limit: listedOfEach}})
	if err != nil {
		return nil, err
	}
	ids := make([]int64, len(seeks))
	for i, c := range seeks {
		ids[i] = c.From
	}
	people, err := users.People(ctx, s, ids)
	rows := make([]listed, len(seeks))
	for i, c := range seeks {
		player := wire.Player{Nick: c.FromNick, Rating: c.Rating, Country: people[c.From].Country}
		rows[i] = listed{wire.SeekRow{Code: c.Code, Player: player, Settings: settingsOf(c)}, people[c.From]}
	}
	return rows, err
}

// seenBy leaves out a person's own seeks, and those across a block or a school group's fence.
func (l *list) seenBy(p *room.Person) wire.Seeks {
	news := wire.Seeks{Type: "seeks", Bots: l.botsFor(p)}
	for _, seeks := range [][]listed{l.live, l.byDays} {
		open := slices.DeleteFunc(slices.Clone(seeks), func(seek listed) bool {
			return seek.seeker.ID == p.ID || seek.seeker.Blocked[p.ID] != "" || p.Account.Blocked[seek.seeker.ID] != "" || seek.seeker.Apart(p.Account)
		})
		for _, seek := range open[:min(len(open), rowsOfEach)] {
			news.Rows = append(news.Rows, seek.row)
		}
		news.More = len(open) > rowsOfEach
	}
	return news
}
