package referee

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// settings reads and checks the settings of a command.
func (c *call) settings(clockOptional bool) (wire.Settings, error) {
	if c.Settings == nil {
		return wire.Settings{}, wire.BadRequest.Because("game")
	}
	s, err := table.Check(*c.Settings, c.request.Payload, clockOptional)
	if err == nil && s.Rated && !c.person.IsMember() {
		err = wire.AccountRequired
	}
	return s, err
}

// event finishes a command that has changed its table, unless it failed.
func (h *hall) event(c *call, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	if t, p := c.table, c.person; !p.at(t) && t.MayJoin(&p.Person, "") != nil {
		return t.unchanged(), nil // a former player's repeat, which must not show them the table
	}
	return h.publishFor(c.table, c.session), nil
}

func (h *hall) open(c *call) (any, error) {
	settings, err := c.settings(false)
	switch {
	case err != nil:
		return nil, err
	case h.freeTables(c.person) < 1:
		return nil, wire.TooManyTables
	}
	c.table = h.newTable(settings)
	h.bring(c.table, c.person)
	h.rememberSettings(c.person, settings)
	return h.event(c, nil)
}

func (h *hall) join(c *call) (any, error) {
	t, p := c.table, c.person
	if !p.at(t) {
		if err := t.MayJoin(&p.Person, c.Key); err != nil {
			return nil, err
		}
		if h.freeTables(p) < 1 {
			return nil, wire.TooManyTables
		}
		if t.Opens(c.Key) {
			t.Invite(&p.Person)
			_ = h.takeSeat(t, p) // whoever cannot sit may still watch
		}
		h.bring(t, p)
	}
	delete(c.session.seen, t.Number) // so that the answer is a snapshot
	return h.event(c, nil)
}

func (h *hall) state(c *call) (any, error) {
	if !c.person.at(c.table) {
		if err := c.table.MayJoin(&c.person.Person, c.Key); err != nil {
			return nil, err
		}
	}
	return h.snapshot(c.table, c.session), nil
}

func (h *hall) leave(c *call) (any, error) {
	if t := c.table; t.Fixture != nil && !t.Fixture.MayLeave && t.Game == nil && t.SeatOf(&c.person.Person) != table.NoSeat {
		return nil, wire.NotAllowed.Because("event") // the way out is to withdraw from the event
	}
	h.remove(c.table, c.person, "left", c.session)
	return c.table.leftNotice("left"), nil
}

func (h *hall) sit(c *call) (any, error) { return h.event(c, h.takeSeat(c.table, c.person)) }

func (h *hall) takeSeat(t *hosted, p *person) error {
	if t.SeatOf(&p.Person) != table.NoSeat {
		return nil
	}
	seat, err := t.FreeSeat(&p.Person)
	if err != nil {
		return err
	}
	if other := t.Seats[1-seat].Person; other != nil && p.avoids(h.people[other.ID]) {
		return wire.Blocked
	}
	if h.freeSeats(p) < 1 {
		return wire.TooManyTables
	}
	h.seat(t, p, seat)
	return nil
}

func (h *hall) stand(c *call) (any, error) {
	h.lobby.touchPerson(c.person)
	return h.event(c, c.table.Stand(h.now, &c.person.Person))
}

func (h *hall) configure(c *call) (any, error) {
	againstComputer := slices.ContainsFunc(c.table.People, (*table.Person).IsComputer)
	settings, err := c.settings(againstComputer)
	if err == nil {
		err = c.table.Configure(&c.person.Person, settings)
	}
	if err == nil && !againstComputer {
		h.rememberSettings(c.person, settings)
	}
	return h.event(c, err)
}

func (h *hall) kick(c *call) (any, error) {
	t := c.table
	at := slices.IndexFunc(t.People, func(p *table.Person) bool { return foldNick(p.Nick) == foldNick(c.Nick) })
	if at < 0 {
		return nil, wire.NoSuchPlayer
	}
	p := h.people[t.People[at].ID]
	if err := t.Bar(&c.person.Person, &p.Person); err != nil {
		return nil, err
	}
	t.Leave(h.now, &p.Person)
	h.showOut(t, p, "kicked", nil)
	return h.event(c, nil)
}

func (h *hall) tableLink(c *call) (any, error) {
	if err := mayInvite(c); err != nil {
		return nil, err
	}
	c.table.keptUntil = h.now.Add(linkWait)
	return map[string]any{"table": c.Table, "key": c.table.Key}, nil
}

// mayInvite keeps a table's limits on access in its owner's hands.
func mayInvite(c *call) error {
	limited := c.table.Settings.Private || c.table.Settings.MinRating > 0
	if limited && c.table.Owner() != &c.person.Person {
		return wire.NotOwner
	}
	return nil
}

func (h *hall) invite(c *call) (any, error) {
	t := c.table
	guest, err := h.findOnline(c.Nick)
	if err == nil {
		err = mayInvite(c)
	}
	switch {
	case err != nil:
		return nil, err
	case guest.prefs.NoInvitations || guest.avoids(c.person) || !guest.account.OpenTo(c.person.ID):
		return nil, wire.Declined
	}
	if err := h.maySpeak(c.person); err != nil {
		return nil, err
	}
	if t.Owner() == &c.person.Person {
		t.Invite(&guest.Person)
		h.publish(t)
	} else if err := t.MayJoin(&guest.Person, ""); err != nil {
		return nil, err
	}
	row := t.InvitationRow()
	h.tell(guest, nil, link.Normal, wire.Notice{Type: "invitation", From: c.person.Nick, Row: &row})
	return nil, nil
}
