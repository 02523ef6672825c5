package referee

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
	"github.com/herna-hall/herna/store"
)

// maxTables is how many tables one person may have open in a room.
const maxTables = 4

// person is an account that is online, or still at a table.
type person struct {
	table.Person
	account  store.Person
	folded   string // the nick, for searching and sorting
	prefs    wire.Prefs
	sessions []*session
	tables   []*hosted
	leaveAt  time.Time // when to give up a person without sessions
	missed   time.Time // when the last session to end stopped answering
	seeking  *wire.Settings

	speech, reports, replies budget
	spoken                   []spokenLine
}

// know gives the hall's person for an account, making one if need be. One who
// is neither online nor at a table is soon forgotten, so keep IDs, not pointers.
func (h *hall) know(account store.Person) *person {
	p := h.people[account.ID]
	if p == nil {
		p = &person{leaveAt: h.now.Add(linger)}
		_ = json.Unmarshal([]byte(account.Prefs), &p.prefs) // none stored means the defaults
		p.setAccount(account)
		h.people[account.ID] = p
	}
	return p
}

func (p *person) setAccount(account store.Person) {
	p.account, p.ID, p.folded = account, account.ID, foldNick(account.Nick)
	p.Player = wire.Player{Nick: account.Nick, Rating: account.Ratings[rating.Overall], Country: account.Country}
	if account.Kind != store.Member {
		p.Kind = string(account.Kind)
	}
}

func (p *person) online() bool { return len(p.sessions) > 0 || p.IsComputer() }

func (p *person) at(t *hosted) bool { return slices.Contains(p.tables, t) }

func (p *person) seats() int {
	count := 0
	for _, t := range p.tables {
		if t.SeatOf(&p.Person) != table.NoSeat {
			count++
		}
	}
	return count
}

func (p *person) playing() bool {
	return slices.ContainsFunc(p.tables, func(t *hosted) bool { return t.Playing() && t.SeatOf(&p.Person) != table.NoSeat })
}

func (p *person) blocks(other *person) bool {
	_, blocked := p.account.Blocked[other.ID]
	return blocked
}

// avoids tells whether either of two people has blocked the other.
func (p *person) avoids(other *person) bool { return p.blocks(other) || other.blocks(p) }

func (p *person) self() wire.Self {
	self := wire.Self{
		Nick: p.Nick, Kind: string(p.account.Kind), Role: string(p.account.Role), Ratings: p.account.Ratings,
		Prefs: p.prefs, Blocked: slices.Sorted(maps.Values(p.account.Blocked)), Seeking: p.seeking,
	}
	if p.account.MutedUntil.After(time.Now()) {
		self.MutedUntil = p.account.MutedUntil.UnixMilli()
	}
	return self
}

func foldNick(nick string) string { return strings.ToLower(nick) }

func (h *hall) findOnline(nick string) (*person, error) {
	if p := h.byNick[foldNick(nick)]; p != nil {
		return p, nil
	}
	return nil, wire.NoSuchPlayer
}

// tell sends a message to every session of a person but one, which may be nil.
func (h *hall) tell(p *person, except *session, priority link.Priority, message any) {
	h.send(p.jids(nil, except), priority, message)
}

func (p *person) jids(jids []string, except *session) []string {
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

// tellSelf brings a person's other tabs up to date, and gives the same for an answer.
func (h *hall) tellSelf(p *person, except *session) wire.Self {
	self := p.self()
	h.tell(p, except, link.Normal, wire.Notice{Type: "self", Self: &self})
	return self
}

func (h *hall) setPrefs(c *call) (any, error) {
	prefs := c.Prefs
	if prefs == nil ||
		!slices.Contains([]string{"", "all", "contacts", "nobody"}, prefs.Whispers) ||
		!slices.Contains([]string{"", "wood", "paper"}, prefs.Look) ||
		!slices.Contains([]string{"", "touch", "always", "never"}, prefs.Confirm) {
		return nil, wire.BadRequest.Because("prefs")
	}
	prefs.Last = c.person.prefs.Last
	c.person.prefs = *prefs
	h.journal.prefs[c.person.ID] = string(wire.Encode(prefs))
	h.journal.takeLazy()
	return h.tellSelf(c.person, c.session), nil
}

func (h *hall) rememberSettings(p *person, s wire.Settings) {
	if p.prefs.Last == nil || *p.prefs.Last != s {
		p.prefs.Last = &s
		h.journal.prefs[p.ID] = string(wire.Encode(p.prefs))
		h.tellSelf(p, nil)
	}
}

// applyRatings shows the changes that a commit has made.
func (h *hall) applyRatings(finished []store.Game, changes []store.RatingChange) {
	if len(changes) == 0 {
		return
	}
	games := map[string]*store.Game{}
	for i := range finished {
		games[finished[i].Code] = &finished[i]
	}
	var changed []*person
	var ended []*hosted
	for _, change := range changes {
		if p := h.people[change.Account]; p != nil {
			if p.account.Ratings == nil {
				p.account.Ratings = map[string]int{}
			}
			p.account.Ratings[change.Ladder] = change.After
			p.setAccount(p.account)
			if !slices.Contains(changed, p) {
				changed = append(changed, p)
			}
		}
		if game := games[change.Game]; game != nil {
			if t := h.tables[game.Table]; t != nil && t.showRating(game, change) {
				ended = append(ended, t)
			}
		}
	}
	for _, t := range ended {
		h.publish(t)
	}
	for _, p := range changed {
		h.personChanged(p)
	}
}

// showRating adds a change on a game's main ladder to its result.
func (t *hosted) showRating(game *store.Game, change store.RatingChange) bool {
	if t.Game == nil || t.Game.Code != game.Code || change.Ladder != game.Class.Main(game.Official) {
		return false
	}
	for _, p := range t.Game.Players {
		if p.ID == change.Account {
			t.Game.Ratings = append(slices.Clip(t.Game.Ratings), wire.RatingChange{Nick: p.Nick, Before: change.Before, After: change.After})
		}
	}
	return true
}

func (h *hall) personChanged(p *person) {
	h.publishSeatsOf(p)
	h.lobby.touchPerson(p)
	h.tellSelf(p, nil)
}

func (h *hall) publishSeatsOf(p *person) {
	for _, t := range slices.Clone(p.tables) {
		if t.SeatOf(&p.Person) != table.NoSeat {
			h.publish(t)
		}
	}
}
