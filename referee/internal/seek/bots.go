package seek

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// waitingBot takes challenges, from when it states its terms until it leaves the room.
type waitingBot struct {
	person *room.Person
	terms  wire.Terms
}

var errBotAway = wire.Declined.Because(wire.BotAway)

// stateTerms replaces the sender's terms, or without any withdraws them.
func (m *matchmaker) stateTerms(c *room.Call) (any, error) {
	var asked struct{ Terms *wire.Terms }
	switch {
	case c.Sender.Account.Kind != users.Bot:
		return nil, wire.NotAllowed
	case json.Unmarshal(c.Payload(), &asked) != nil || asked.Terms != nil && asked.Terms.Check(games.Offered().Games) != nil:
		return nil, wire.BadRequest.Because("terms")
	case asked.Terms == nil:
		m.list.dropBot(c.Sender)
		return nil, nil
	}
	terms := *asked.Terms
	if terms.Games = slices.DeleteFunc(terms.Games, func(game string) bool { return !m.h.Offers(game) }); len(terms.Games) == 0 {
		return nil, wire.BadRequest.Because("game")
	}
	m.list.dropBot(c.Sender)
	m.list.bots, m.list.changed = append(m.list.bots, waitingBot{c.Sender, terms}), true
	return wire.BotRow{Nick: c.Sender.Nick, Terms: terms}, nil
}

func (l *list) dropBot(p *room.Person) {
	if i := slices.IndexFunc(l.bots, func(b waitingBot) bool { return b.person.ID == p.ID }); i >= 0 {
		l.bots, l.changed = slices.Delete(l.bots, i, i+1), true
	}
}

func (b waitingBot) hiddenFrom(p *room.Person) bool {
	return b.person == p || b.person.Avoids(p)
}

func (b waitingBot) row() wire.BotRow { return wire.BotRow{Nick: b.person.Nick, Terms: b.terms} }

// botsFor lists those that have waited longest.
func (l *list) botsFor(p *room.Person) (rows []wire.BotRow) {
	for _, b := range l.bots {
		if len(rows) < rowsOfEach && !b.hiddenFrom(p) {
			rows = append(rows, b.row())
		}
	}
	return rows
}

func (l *list) botNamed(nick string, asker *room.Person) (waitingBot, bool) {
	for _, b := range l.bots {
		if strings.EqualFold(b.person.Nick, nick) && !b.hiddenFrom(asker) {
			return b, true
		}
	}
	return waitingBot{}, false
}

func (m *matchmaker) tellTerms(c *room.Call) (any, error) {
	if b, waits := m.list.botNamed(c.Nick, c.Sender); waits {
		return b.row(), nil
	}
	return nil, errBotAway
}

// botsObjection tells why a nick, if it is a bot's, cannot be challenged to a game.
func (m *matchmaker) botsObjection(nick string, sender *room.Person, s wire.Settings) error {
	b, waits := m.list.botNamed(nick, sender)
	if !waits {
		return errBotAway
	}
	if reason := b.terms.Objection(s); reason != "" {
		return wire.Declined.Because(reason)
	}
	return nil
}

// refuseIfRated spares a bot a game in which its challenger could not move.
func refuseIfRated(ctx context.Context, s *store.Store, account int64) error {
	rated, err := played.PlaysRated(ctx, s, account)
	if rated {
		return wire.NotAllowed.Because(wire.BotWhileRated)
	}
	return err
}
