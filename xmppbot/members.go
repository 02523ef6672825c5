package xmppbot

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	// A round of changes is answered before the next is sent, so a rush makes large
	// batches by itself. Under a rate limit a round must not hold up moves for long.
	changesPerRound      = 100
	pacedChangesPerRound = 8
	// maxChanges bounds each line of changes that wait.
	maxChanges = 100_000
)

// change is the latest wish for one JID.
type change struct {
	jid    string
	member bool
	dones  []link.Done
}

func (c *change) finish(ok bool) {
	for _, done := range c.dones {
		finish(done, ok)
	}
}

// members sends the room its changes of membership, admissions first.
type members struct {
	s       *session
	changed chan struct{}
	// batches is set if the room heeds every item of a request. Prosody 0.12
	// answers with success, having heeded only the first.
	batches atomic.Bool

	mu                    sync.Mutex
	latest                map[string]*change // what is not here has been overruled
	admissions, evictions []*change
	closed                bool
}

func newMembers(s *session) *members {
	return &members{s: s, changed: make(chan struct{}, 1), latest: map[string]*change{}}
}

func (m *members) admit(jid string, done link.Done) { m.want(jid, true, done) }
func (m *members) evict(jid string)                 { m.want(jid, false, nil) }

func (m *members) want(jid string, member bool, done link.Done) {
	wish := &change{jid: jid, member: member, dones: []link.Done{done}}
	line := &m.evictions
	if member {
		line = &m.admissions
	}
	m.mu.Lock()
	overruled := m.latest[jid]
	switch {
	case m.closed || len(*line) >= maxChanges:
		overruled = wish
	case overruled != nil && overruled.member == member:
		overruled.dones, overruled = append(overruled.dones, done), nil
	default:
		m.latest[jid], *line = wish, append(*line, wish)
	}
	m.mu.Unlock()
	if overruled != nil {
		overruled.finish(false)
	}
	offer(m.changed, struct{}{})
}

func (m *members) take(most int) (round []*change) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, line := range []*[]*change{&m.admissions, &m.evictions} {
		for len(*line) > 0 && len(round) < most {
			next := (*line)[0]
			(*line)[0], *line = nil, (*line)[1:]
			if m.latest[next.jid] == next {
				delete(m.latest, next.jid)
				round = append(round, next)
			}
		}
	}
	return round
}

func (m *members) run() {
	defer m.abandon()
	for m.s.ctx.Err() == nil {
		most := changesPerRound
		if !m.batches.Load() || m.s.bot.lastRate.Load() > 0 {
			most = pacedChangesPerRound
		}
		if round := m.take(most); len(round) > 0 {
			m.send(round)
			continue
		}
		select {
		case <-m.changed:
		case <-m.s.ctx.Done():
		}
	}
}

// send waits for the room's answers.
func (m *members) send(round []*change) {
	size := 1
	if m.batches.Load() {
		size = len(round)
	}
	var answers sync.WaitGroup
	for ; len(round) > 0; round = round[size:] {
		batch := round[:size]
		var items strings.Builder
		for _, c := range batch {
			affiliation := "none"
			if c.member {
				affiliation = "member"
			}
			items.WriteString(item("jid", c.jid, "affiliation", affiliation))
		}
		answers.Add(1)
		m.s.call(link.Normal, "set", m.s.bot.room, query(nsAdmin, items.String()), m.s.bot.timing.answer, func(_ xmlstream.Element, _ time.Duration, err error) {
			for _, c := range batch {
				c.finish(err == nil)
			}
			answers.Done()
		})
	}
	answers.Wait()
}

func (m *members) abandon() {
	m.mu.Lock()
	waiting := m.latest
	m.latest, m.closed = nil, true
	m.mu.Unlock()
	for _, c := range waiting {
		c.finish(false)
	}
}

// sweep removes every member. It first adds two made-up ones in one request, to learn whether the room takes batches.
func (m *members) sweep() error {
	s, room := m.s, m.s.bot.room
	first, second := "first@"+domain(room), "second@"+domain(room)
	_, _ = s.ask("set", room, query(nsAdmin, item("jid", first, "affiliation", "member")+item("jid", second, "affiliation", "member")))
	answer, err := s.ask("get", room, query(nsAdmin, "<item affiliation='member'/>"))
	if err != nil {
		return err
	}
	list, _ := answer.Child("query", nsAdmin)
	listed := map[string]bool{}
	for member := range list.Children() {
		listed[bare(member.Attr("jid"))] = true
	}
	m.batches.Store(listed[first] && listed[second])
	delete(listed, "")

	swept := make(chan struct{}, len(listed))
	for jid := range listed {
		m.want(jid, false, func(time.Time, bool) { swept <- struct{}{} })
	}
	// A full room on a slow server takes minutes. Players' clocks matter more
	// than old members hearing the lobby meanwhile, and the order per JID holds.
	patience := time.After(s.bot.timing.sweep)
	for range listed {
		select {
		case <-swept:
		case <-patience:
			return nil
		}
	}
	return nil
}
