package room

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/users"
)

// maxTables is how many tables one person may have open in a room.
const maxTables = 4

// Person is an account that is online, or still at a table.
type Person struct {
	table.Person
	Account  users.Person
	folded   string // the nick, for searching and sorting
	prefs    wire.Prefs
	sessions []*Session
	Tables   []*Table  // the live ones
	visits   []*Table  // correspondence games that they have open
	key      string    // a guest's, once greeted; see inherit
	goneAt   time.Time // since when they have no session
	leaveAt  time.Time // when to give up a person without sessions
	missed   time.Time // when the last session to end stopped answering
	Seeking  *wire.Settings

	storedGames int // how many correspondence games of theirs are at a table, which needs the person

	speech, reports, replies budget
	spoken                   []spokenLine
}

// Know gives the hall's person for an account, making one if need be. One who
// is neither online nor at a table is soon forgotten, so keep IDs, not pointers.
func (h *hall) Know(account users.Person) *Person {
	p := h.people[account.ID]
	if p == nil {
		p = &Person{goneAt: h.now, leaveAt: h.now.Add(linger)}
		_ = json.Unmarshal([]byte(account.Prefs), &p.prefs) // none stored means the defaults
		p.setAccount(account)
		p.Offline = !p.Online()
		h.people[account.ID] = p
	}
	return p
}

func (p *Person) setAccount(account users.Person) {
	p.Account, p.ID, p.folded = account, account.ID, foldNick(account.Nick)
	p.Ratings = account.Ratings
	p.Player = wire.Player{Nick: account.Nick, Rating: account.Ratings[rating.Overall], Country: account.Country}
	if account.Kind != users.Member {
		p.Kind = string(account.Kind)
	}
}

// Online tells whether the person has a session; the computer needs none.
func (p *Person) Online() bool { return len(p.sessions) > 0 || p.IsComputer() }

// At tells whether the person has a table open.
func (p *Person) At(t *Table) bool {
	return slices.Contains(p.Tables, t) || slices.Contains(p.visits, t)
}

func (p *Person) seats() int {
	count := 0
	for _, t := range p.Tables {
		if t.SeatOf(&p.Person) != table.NoSeat {
			count++
		}
	}
	return count
}

// HeardSince tells whether any session has spoken since a moment in real time.
func (p *Person) HeardSince(moment time.Time) bool {
	return slices.ContainsFunc(p.sessions, func(s *Session) bool { return !s.heard.Before(moment) })
}

// Playing tells whether the person is seated in a running game.
func (p *Person) Playing() bool {
	return slices.ContainsFunc(p.Tables, func(t *Table) bool { return t.Playing() && t.SeatOf(&p.Person) != table.NoSeat })
}

func (p *Person) blocks(other *Person) bool {
	_, blocked := p.Account.Blocked[other.ID]
	return blocked
}

// Avoids tells whether either of two people has blocked the other, or a school group keeps them apart.
func (p *Person) Avoids(other *Person) bool {
	return p.blocks(other) || other.blocks(p) || p.apart(other)
}

func (p *Person) self() wire.Self {
	self := wire.Self{
		Nick: p.Nick, Kind: string(p.Account.Kind), Role: string(p.Account.Role), Ratings: p.Account.Ratings,
		Prefs: p.prefs, Blocked: slices.Sorted(maps.Values(p.Account.Blocked)), Seeking: p.Seeking, Pupil: p.Account.Pupil(),
	}
	if p.Account.MutedUntil.After(time.Now()) {
		self.MutedUntil = p.Account.MutedUntil.UnixMilli()
	}
	return self
}

func foldNick(nick string) string { return strings.ToLower(nick) }

func (h *hall) findOnline(asker *Person, nick string) (*Person, error) {
	if p := h.byNick[foldNick(nick)]; p != nil && !p.apart(asker) {
		return p, nil
	}
	return nil, wire.NoSuchPlayer
}

// tell sends a message to every session of a person but one, which may be nil.
func (h *hall) tell(p *Person, except *Session, priority link.Priority, message any) {
	h.send(p.jids(nil, except), priority, message)
}

func (p *Person) jids(jids []string, except *Session) []string {
	for _, s := range p.sessions {
		if s != except {
			jids = append(jids, s.jid)
		}
	}
	return jids
}

// send encodes a message now, and sends it once what came before is stored.
func (h *hall) send(jids []string, priority link.Priority, message any) {
	if len(jids) > 0 {
		payload := wire.Encode(message)
		h.count(jids, payload, priority)
		h.say(func() { h.link.Send(jids, payload, priority, nil) })
	}
}

// TellSelf brings a person's other tabs up to date, and gives the same for an answer.
func (h *hall) TellSelf(p *Person, except *Session) wire.Self {
	self := p.self()
	h.tell(p, except, link.Normal, wire.Notice{Type: "self", Self: &self})
	return self
}

func (h *hall) setPrefs(c *Call) (any, error) {
	prefs := c.Prefs
	if prefs == nil ||
		!slices.Contains([]string{"", "all", "contacts", "nobody"}, prefs.Whispers) ||
		!slices.Contains([]string{"", "wood", "paper"}, prefs.Look) ||
		!slices.Contains([]string{"", "touch", "always", "never"}, prefs.Confirm) {
		return nil, wire.BadRequest.Because("prefs")
	}
	prefs.Last = c.Sender.prefs.Last
	c.Sender.prefs = *prefs
	h.journal.prefs[c.Sender.ID] = string(wire.Encode(prefs))
	h.journal.takeLazy()
	return h.TellSelf(c.Sender, c.Session), nil
}

// RememberSettings leaves out the access and stakes of a table among friends, which are not meant for the next one.
func (h *hall) RememberSettings(p *Person, s wire.Settings) {
	if s.Private {
		s.Private, s.Rated = false, p.IsMember() && (p.prefs.Last == nil || p.prefs.Last.Rated)
		s.ShowFouls = s.ShowFouls && !s.Rated
	}
	if p.prefs.Last == nil || *p.prefs.Last != s {
		p.prefs.Last = &s
		h.journal.prefs[p.ID] = string(wire.Encode(p.prefs))
		h.TellSelf(p, nil)
	}
}

func (h *hall) personChanged(p *Person) {
	h.publishSeatsOf(p)
	h.lobby.touchPerson(p)
	h.TellSelf(p, nil)
}

func (h *hall) publishSeatsOf(p *Person) {
	for _, t := range p.allTables() {
		if t.SeatOf(&p.Person) != table.NoSeat {
			h.Publish(t)
		}
	}
}
