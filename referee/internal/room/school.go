package room

import (
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Pupils meet only their group, their teacher and the computer. They have no seat in the room,
// whose chat anybody may write to, and no news of them goes there.

// classNewsRows bounds a message; a longer list is fetched.
const classNewsRows = 30

func (p *Person) apart(other *Person) bool { return p.Account.Apart(other.Account) }

// amongPupils makes settings those of a pupil's table.
func amongPupils(s wire.Settings) wire.Settings {
	s.Private, s.Rated, s.MinRating = true, false, 0
	return s
}

// closeAround makes a live table a pupil's. An event may seat one where somebody from outside was already watching.
func (h *hall) closeAround(t *Table, pupil *Person) {
	t.Settings = amongPupils(t.Settings)
	t.Invite(&pupil.Person)
	for _, p := range h.company(t) {
		if p.At(t) && p.apart(pupil) {
			t.Leave(h.now, &p.Person)
			h.showOut(t, p, "closed", nil)
		}
	}
}

// company gives those at a table, and the players of its game who are not.
func (h *hall) company(t *Table) (people []*Person) {
	for _, present := range t.People {
		people = append(people, h.people[present.ID])
	}
	if t.Game != nil {
		for _, player := range t.Game.Players {
			people = append(people, h.people[player.ID])
		}
	}
	return slices.DeleteFunc(people, func(p *Person) bool { return p == nil })
}

func (h *hall) pupilAt(t *Table) *Person {
	company := h.company(t)
	if at := slices.IndexFunc(company, func(p *Person) bool { return p.Account.Pupil() }); at >= 0 {
		return company[at]
	}
	return nil
}

// mayJoin tells why a person cannot come to a table, or see it. No link or invitation leads across a
// group's fence; within it, the teacher may come to any table, and classmates to any live one.
func (h *hall) mayJoin(t *Table, p *Person, key string) error {
	if t.HiddenFrom(p) {
		return wire.InvitationRequired
	}
	err := t.MayJoin(&p.Person, key)
	if !t.Settings.Private && t.Stored == nil && !p.Account.Pupil() {
		return err // spares a crowd's table the search, since a pupil's live table is private
	}
	pupil := h.pupilAt(t)
	switch {
	case slices.ContainsFunc(h.company(t), p.apart), p.Account.Pupil() && pupil == nil && t.Fixture != nil:
		return wire.InvitationRequired.Because("school")
	case pupil != nil && (pupil.Account.Teacher == p.ID || t.Stored == nil && errors.Is(err, wire.InvitationRequired)):
		return nil
	}
	return err
}

// classNews tells pupils and teachers who of their own has come, gone or changed. It runs as the lobby's message is made,
// and returns what sends the news under that message's number.
func (h *hall) classNews(counts wire.Lobby) (send func(seq int64)) {
	l := &h.lobby
	if len(l.atSchool) == 0 {
		return func(int64) {}
	}
	type letter struct {
		jids []string
		news wire.Lobby
	}
	var letters []letter
	for _, reader := range h.byNick {
		if !reader.Account.Pupil() && !reader.Account.Teaches {
			continue
		}
		news := counts
		for nick, p := range l.atSchool {
			switch {
			case reader.apart(p) || !reader.Account.Pupil() && !p.Account.Pupil():
			case len(news.Players)+len(news.Left) == classNewsRows:
				news.Partial = true
			case p.Online():
				news.Players = append(news.Players, p.row())
			default:
				news.Left = append(news.Left, nick)
			}
		}
		if len(news.Players)+len(news.Left) > 0 {
			letters = append(letters, letter{reader.jids(nil, nil), news})
		}
	}
	clear(l.atSchool)
	return func(seq int64) {
		for _, each := range letters {
			each.news.Lobby, each.news.Now = seq, time.Now().UnixMilli()
			h.link.Send(each.jids, wire.Encode(each.news), link.Lobby, nil)
		}
	}
}
