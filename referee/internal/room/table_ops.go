package room

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// ReadSettings reads and checks the settings of a command.
func (c *Call) ReadSettings(clockOptional bool) (wire.Settings, error) {
	if c.Settings == nil {
		return wire.Settings{}, wire.BadRequest.Because("game")
	}
	s, err := c.fitted(table.Check(*c.Settings, c.request.Payload, clockOptional))
	if err == nil && s.Rated && !c.Sender.IsMember() {
		err = wire.AccountRequired
	}
	return s, err
}

// ReadSettingsByDays is ReadSettings for a correspondence game, which a guest could not come back to.
func (c *Call) ReadSettingsByDays() (wire.Settings, error) {
	switch {
	case c.Settings == nil:
		return wire.Settings{}, wire.BadRequest.Because("game")
	case !c.Sender.IsMember():
		return wire.Settings{}, wire.AccountRequired
	}
	return c.fitted(table.CheckByDays(*c.Settings, c.request.Payload))
}

// event finishes a command that has changed its table, unless it failed.
func (h *hall) event(c *Call, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	if t, p := c.Subject, c.Sender; !p.At(t) && h.mayJoin(t, p, "") != nil {
		return t.unchanged(), nil // a former player's repeat, which must not show them the table
	}
	return h.publishFor(c.Subject, c.Session), nil
}

func (h *hall) open(c *Call) (any, error) {
	settings, err := c.ReadSettings(false)
	switch {
	case err != nil:
		return nil, err
	case h.FreeTables(c.Sender) < 1:
		return nil, wire.TooManyTables
	}
	c.Subject = h.NewTable(settings)
	h.bring(c.Subject, c.Sender)
	h.RememberSettings(c.Sender, settings)
	return h.event(c, nil)
}

func (h *hall) join(c *Call) (any, error) {
	t, p := c.Subject, c.Sender
	if c.Key != "" && !t.Opens(c.Key) {
		return nil, t.refuseOldLink()
	}
	if !p.At(t) {
		if err := h.mayJoin(t, p, c.Key); err != nil {
			return nil, err
		}
		if t.Stored == nil && h.FreeTables(p) < 1 {
			return nil, wire.TooManyTables
		}
		h.bring(t, p)
	}
	if t.Opens(c.Key) {
		t.Invite(&p.Person)
		_ = h.takeSeat(t, p) // whoever cannot sit may still watch
	}
	delete(c.Session.seen, t.Number) // so that the answer is a snapshot
	return h.event(c, nil)
}

// refuseOldLink answers the key of an earlier table that had this number.
func (t *Table) refuseOldLink() error {
	if t.Settings.Private {
		return wire.InvitationRequired.Because("old-link")
	}
	return wire.NoSuchTable.Because("old-link")
}

func (h *hall) state(c *Call) (any, error) {
	if !c.Sender.At(c.Subject) {
		if err := h.mayJoin(c.Subject, c.Sender, c.Key); err != nil {
			return nil, err
		}
	}
	return h.snapshot(c.Subject, c.Session), nil
}

func (h *hall) leave(c *Call) (any, error) {
	if t := c.Subject; t.Fixture != nil && !t.Fixture.MayLeave && t.Game == nil && t.SeatOf(&c.Sender.Person) != table.NoSeat {
		return nil, wire.NotAllowed.Because("event") // the way out is to withdraw from the event
	}
	if err := h.tellWhyLeaving(c); err != nil {
		return nil, err
	}
	h.remove(c.Subject, c.Sender, c.Session)
	return c.Subject.leftNotice("left"), nil
}

func (h *hall) sit(c *Call) (any, error) { return h.event(c, h.takeSeat(c.Subject, c.Sender)) }

func (h *hall) takeSeat(t *Table, p *Person) error {
	if t.SeatOf(&p.Person) != table.NoSeat {
		return nil
	}
	seat, err := t.FreeSeat(&p.Person)
	if err != nil {
		return err
	}
	if other := t.Seats[1-seat].Person; other != nil && p.Avoids(h.people[other.ID]) {
		return wire.Blocked
	}
	if h.FreeSeats(p) < 1 {
		return wire.TooManyTables
	}
	h.Seat(t, p, seat)
	return nil
}

func (h *hall) stand(c *Call) (any, error) {
	h.lobby.touchPerson(c.Sender)
	return h.event(c, c.Subject.Stand(h.now, &c.Sender.Person))
}

func (h *hall) configure(c *Call) (any, error) {
	againstComputer := slices.ContainsFunc(c.Subject.People, (*table.Person).IsComputer)
	settings, err := c.ReadSettings(againstComputer)
	if err == nil {
		err = c.Subject.Configure(&c.Sender.Person, settings)
	}
	if err == nil && !againstComputer {
		h.RememberSettings(c.Sender, settings)
	}
	return h.event(c, err)
}

func (h *hall) kick(c *Call) (any, error) {
	t := c.Subject
	at := slices.IndexFunc(t.People, func(p *table.Person) bool { return foldNick(p.Nick) == foldNick(c.Nick) })
	if at < 0 {
		return nil, wire.NoSuchPlayer
	}
	p := h.people[t.People[at].ID]
	if err := t.Bar(&c.Sender.Person, &p.Person); err != nil {
		return nil, err
	}
	t.Leave(h.now, &p.Person)
	h.showOut(t, p, "kicked", nil)
	return h.event(c, nil)
}

func (h *hall) tableLink(c *Call) (any, error) {
	if err := mayInvite(c); err != nil {
		return nil, err
	}
	c.Subject.linked = true
	return map[string]any{"table": c.Table, "key": c.Subject.Key}, nil
}

// mayInvite keeps a table's limits on access in its owner's hands.
func mayInvite(c *Call) error {
	if c.Subject.Stored != nil {
		return wire.NotAllowed // its code is its link
	}
	limited := c.Subject.Settings.Private || c.Subject.Settings.MinRating > 0
	if limited && c.Subject.Owner() != &c.Sender.Person {
		return wire.NotOwner
	}
	return nil
}

func (h *hall) invite(c *Call) (any, error) {
	t := c.Subject
	guest, err := h.findOnline(c.Sender, c.Nick)
	if err == nil {
		err = mayInvite(c)
	}
	switch {
	case err != nil:
		return nil, err
	case guest.prefs.NoInvitations || guest.Avoids(c.Sender) || !guest.Account.Hears(c.Sender.Account) || slices.ContainsFunc(h.company(t), guest.apart):
		return nil, wire.Declined
	}
	if err := h.maySpeak(c.Sender); err != nil {
		return nil, err
	}
	if t.Owner() == &c.Sender.Person {
		t.Invite(&guest.Person)
		h.Publish(t)
	} else if err := h.mayJoin(t, guest, ""); err != nil {
		return nil, err
	}
	row := t.InvitationRow()
	h.tell(guest, nil, link.Normal, wire.Notice{Type: "invitation", From: c.Sender.Nick, Row: &row})
	return nil, nil
}
