package room

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/users"
)

func guestOf(key string) int64 {
	number, _, _ := strings.Cut(key, ".")
	id, _ := strconv.ParseInt(number, 10, 64) // no account is 0
	return id
}

// guestKeys reads the keys of the guests who are coming in, and of those whom the others say they were. It runs off the loop.
func (h *hall) guestKeys(ctx context.Context, group []*greeting, admissions map[string]leases.Admission) (map[int64]string, error) {
	var guests []int64
	for _, g := range group {
		if admission, good := admissions[g.token]; admission.Person.Kind == users.Guest {
			guests = append(guests, admission.Person.ID)
		} else if good && g.key != "" {
			guests = append(guests, guestOf(g.key))
		}
	}
	return users.GuestKeys(ctx, h.cfg.Store, guests)
}

// inherit gives a member the places of the guest whose key they bring, and returns that guest, or nil.
func (h *hall) inherit(member *Person, g *greeting) *Person {
	guest := h.people[guestOf(g.key)]
	if guest == nil || g.keys[guest.ID] != g.key || !member.IsMember() {
		return nil
	}
	for _, t := range slices.Clone(guest.Tables) {
		if h.mayInherit(member, t, t.SeatOf(&guest.Person)) && t.Replace(h.now, &guest.Person, &member.Person) == nil {
			member.Tables = append(member.Tables, t)
			t.chat.share(guest, member)
			h.showOut(t, guest, "left", nil)
			h.lobby.touchPerson(member)
			h.Publish(t)
		}
	}
	return guest
}

func (h *hall) mayInherit(member *Person, t *Table, seat int) bool {
	if member.Account.Pupil() || member.At(t) || h.FreeTables(member) < 1 {
		return false
	}
	if seat == table.NoSeat {
		return true
	}
	opponent := t.Seats[1-seat].Person
	return h.FreeSeats(member) > 0 && (opponent == nil || !member.Avoids(h.people[opponent.ID]))
}

// retire has a former guest's other tabs come back as the member, unless one still has a table to play at.
func (h *hall) retire(guest *Person) {
	if guest != nil && len(guest.Tables) == 0 {
		for _, s := range slices.Clone(guest.sessions) {
			h.dismiss(s, wire.Notice{Reason: "signed-in"})
		}
	}
}

// share lets an heir read what a person could.
func (c *tableChat) share(p, heir *Person) {
	for _, kept := range [][]tableLine{c.said, c.withheld} {
		for i, line := range kept {
			if slices.Contains(line.hearers, p.ID) {
				kept[i].hearers = append(kept[i].hearers, heir.ID)
			}
		}
	}
}
