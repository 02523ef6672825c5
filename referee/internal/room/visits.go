package room

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
)

const (
	// maxVisits is how many correspondence games one person has open before the oldest is closed.
	maxVisits = 16
	// visitCost is how many commands a visit counts for. A page that comes back makes all its visits at once.
	visitCost = 4
)

// Visit brings a call's sender to the table of a correspondence game, and answers with its snapshot.
func (h *hall) Visit(c *Call, code string) (any, error) {
	if !c.Session.commands.take(time.Now(), commandsPerSecond, commandBurst, visitCost) {
		return nil, wire.RateLimited
	}
	h.WithGame(code, func(t *Table, err error) {
		if c.Session.Ended() {
			return
		}
		if err == nil {
			err = h.mayJoin(t, c.Sender, "")
		}
		if err != nil {
			h.Reply(c, nil, err)
			return
		}
		h.bring(t, c.Sender)
		h.Reply(c, h.Show(c, t), nil)
	})
	return nil, ErrAnswerLater
}

func (h *hall) addVisit(t *Table, p *Person) {
	if len(p.visits) == maxVisits {
		oldest := p.visits[0]
		oldest.Leave(h.now, &p.Person)
		h.showOut(oldest, p, "closed", nil)
		h.Publish(oldest)
	}
	p.visits = append(p.visits, t)
}

// allTables gives a copy of a person's open tables, those of correspondence games last.
func (p *Person) allTables() []*Table { return slices.Concat(p.Tables, p.visits) }

func (h *hall) publishVisitsOf(p *Person) {
	for _, t := range p.visits {
		h.Publish(t)
	}
}

// table finds a table by its number.
func (h *hall) table(number int) *Table {
	if t := h.tables[number]; t != nil {
		return t
	}
	return h.stored.tables[number]
}

// subjectOf finds a call's table. Only its code brings a spectator to a correspondence game, since its number can be guessed.
func (h *hall) subjectOf(c *Call) *Table {
	t := h.table(c.Table)
	if t != nil && t.Stored != nil && !c.Sender.At(t) && t.SeatOf(&c.Sender.Person) == table.NoSeat {
		return nil
	}
	return t
}

// betweenPlayers tells whether a person's words at a table are a correspondence game's stored chat, which only its players read.
func (t *Table) betweenPlayers(speaker *Person) bool {
	return t != nil && t.Stored != nil && t.SeatOf(&speaker.Person) != table.NoSeat
}

// mayCorrespond holds a correspondence game's chat to the rule that protects children from whispers.
func (h *hall) mayCorrespond(t *Table) bool {
	one, other := h.people[t.Stored.Players[0]], h.people[t.Stored.Players[1]]
	return one.IsComputer() || other.IsComputer() || one.Account.Hears(other.Account) && other.Account.Hears(one.Account)
}

func (h *hall) storeLine(t *Table, line tableLine) {
	id, stored := t.Stored.ID, correspondence.ChatLine{Account: line.speaker, Key: line.key, Text: line.Text, At: time.UnixMilli(line.At)}
	h.WriteGame(t, func(ctx context.Context, tx *store.Tx) error { return correspondence.Say(ctx, tx, id, stored) })
}
