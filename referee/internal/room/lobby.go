package room

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// Every message in the room costs a write to everybody, so messages are small,
// and the rarer the more people there are.
const (
	heartbeatEvery   = 4500 * time.Millisecond
	lobbyGapEach     = 2 * time.Millisecond // for each person online
	listsPatience    = 3
	lobbyBytes       = 1400
	lobbyShare       = 12 // of a throttled link's rate
	lobbyBacklog     = 100
	lobbyChatBacklog = 40
)

// lobby gathers changes for the room's next message.
type lobby struct {
	seq     int64
	last    time.Time
	gap     time.Duration // after the last message
	sending bool
	onLink  bool // the link is still writing the last message, so a heartbeat would only queue behind it

	tables   map[int]struct{}
	people   map[string]struct{}
	atSchool map[string]*Person // pupils and teachers, for classNews
	chat     []wire.Line
	partial  bool

	tablePages  pageCache[*Table]
	playerPages pageCache[*Person]
}

func newLobby() lobby {
	return lobby{tables: map[int]struct{}{}, people: map[string]struct{}{}, atSchool: map[string]*Person{}}
}

func (l *lobby) touchTable(number int) {
	l.tablePages.stale = true
	touch(l, l.tables, number)
}

func (l *lobby) touchPerson(p *Person) {
	l.playerPages.stale = true
	if p.Account.Pupil() || p.Account.Teaches {
		l.atSchool[p.Nick] = p
	}
	if !p.Account.Pupil() {
		touch(l, l.people, p.Nick)
	}
}

func touch[K comparable](l *lobby, changed map[K]struct{}, key K) {
	if len(changed) < lobbyBacklog {
		changed[key] = struct{}{}
	} else {
		l.partial = true
	}
}

// pause is how long news waits after the last message; chat is in more of a hurry than the lists.
func (l *lobby) pause() time.Duration {
	if len(l.chat) > 0 {
		return l.gap
	}
	return l.gap * listsPatience
}

func (h *hall) flushLobby() {
	l, now := &h.lobby, time.Now()
	news := len(l.tables)+len(l.people)+len(l.atSchool)+len(l.chat) > 0 && !h.health.stalled && !l.sending && now.Sub(l.last) >= l.pause()
	if !h.health.up || l.onLink || !news && now.Sub(l.last) < heartbeatEvery {
		return
	}
	message := wire.Lobby{Online: len(h.byNick), Open: len(h.tables), Games: h.games, Paused: h.health.stalled}
	tellClasses := func(int64) {}
	if !h.health.stalled {
		tellClasses = h.classNews(message)
		h.gatherNews(&message)
	}
	l.last, l.sending = now, true
	h.sayUnlessStalled(func() {
		l.seq++
		tellClasses(l.seq)
		message.Lobby, message.Now = l.seq, time.Now().UnixMilli()
		payload := wire.Encode(message)
		l.gap = time.Duration(len(h.sessions)) * lobbyGapEach
		if load := h.link.Load(); load.Rate > 0 {
			l.gap = max(l.gap, time.Duration(len(payload)+load.Overhead)*lobbyShare*time.Second/time.Duration(load.Rate))
		}
		l.onLink = true
		h.link.Announce(payload, func(time.Time, bool) { h.Post(func() { l.sending, l.onLink = false, false }) })
	})
}

// gatherNews fills a message up to its size: chat first, then tables and people by turns.
func (h *hall) gatherNews(message *wire.Lobby) {
	l, room := &h.lobby, lobbyBytes
	// A page cut before this news must not reach anybody after it.
	l.tablePages.expireFirstPages()
	l.playerPages.expireFirstPages()
	if l.partial && !h.throttled() {
		dropIfFull(l.tables)
		dropIfFull(l.people)
	}
	for len(l.chat) > 0 && room > lobbyBytes/4 {
		room -= len(wire.Encode(l.chat[0]))
		message.Chat, l.chat = append(message.Chat, l.chat[0]), l.chat[1:]
	}
	for room > 0 && len(l.tables)+len(l.people) > 0 {
		if number, ok := takeAny(l.tables); ok {
			if t := h.tables[number]; t != nil && t.listed() {
				message.Tables = append(message.Tables, t.Row())
				room -= len(wire.Encode(t.Row()))
			} else {
				message.Closed, room = append(message.Closed, number), room-6
			}
		}
		if nick, ok := takeAny(l.people); ok {
			if p := h.byNick[foldNick(nick)]; p != nil {
				message.Players = append(message.Players, p.row())
				room -= len(wire.Encode(p.row()))
			} else {
				message.Left, room = append(message.Left, nick), room-len(nick)-3
			}
		}
	}
	message.Partial, l.partial = l.partial, false
}

// dropIfFull gives up a list that changes faster than messages can tell. The few rows
// that would fit are seldom on anybody's page, and clients fetch their pages anyway.
func dropIfFull[K comparable](changed map[K]struct{}) {
	if len(changed) >= lobbyBacklog {
		clear(changed)
	}
}

func takeAny[K comparable](set map[K]struct{}) (key K, ok bool) {
	for key = range set {
		delete(set, key)
		return key, true
	}
	return key, false
}

func (p *Person) row() wire.PlayerRow {
	row := wire.PlayerRow{Player: p.Player, Monthly: p.Account.Ratings["monthly"], Ladders: p.ownRatings()}
	for _, t := range p.Tables {
		if (t.Settings.Private || !t.listed()) && !p.Account.Pupil() { // a pupil's row reaches only those who may come
			continue
		}
		if seated := t.SeatOf(&p.Person) != table.NoSeat; row.Table == 0 || seated && !row.Seated {
			row.Table, row.Seated = t.Number, seated
		}
	}
	return row
}
