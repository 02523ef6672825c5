package xmppbot

import (
	"errors"
	"fmt"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// parlourSettings are for a room that the gateway has just created. Later its owners may change them.
var parlourSettings = map[string]string{
	fieldMembersOnly:                "0",
	"muc#roomconfig_persistentroom": "1",
	"muc#roomconfig_publicroom":     "1",
	"muc#roomconfig_whois":          "moderators",
	"muc#roomconfig_changesubject":  "0",
}

// The status codes of XEP-0045 that matter here.
const (
	statusNonAnonymous = "100"
	statusCreated      = "201"
)

// enter takes a seat, in a new room if there is none, and reports whether it is told who the others really are.
func (p *parlour) enter(nick string) (seesJIDs bool, err error) {
	answer, err := p.knock(nick)
	if errors.Is(err, refusedError("conflict")) {
		answer, err = p.knock(nick + "-" + randomName())
	}
	if err == nil && hasStatus(answer, statusCreated) {
		err = p.configure()
	}
	if err != nil {
		return false, &stream.Fault{
			Step: stream.Room, Cause: fmt.Errorf("cannot enter %s: %w", p.jid, err),
			Remedy: fmt.Sprintf("check --xmpp-room; %s must be allowed to create that room, or to enter it", bare(p.s.jid)),
		}
	}
	return hasStatus(answer, statusNonAnonymous) || occupantOf(answer).Has("role", "moderator"), nil
}

func (p *parlour) knock(nick string) (xmlstream.Element, error) {
	seat := p.jid + "/" + nick
	p.mu.Lock()
	p.seat = seat
	clear(p.occupants)
	p.mu.Unlock()
	drain(p.entered)
	p.s.bot.lastSeat.Store(&seat)
	answer, err := p.s.knock(seat, p.entered)
	drain(p.lost)
	if err == nil && answer.Has("type", "error") {
		err = refusedError(condition(answer))
	}
	return answer, err
}

// configure opens a new room. Where the server refuses our settings, such as a persistent room, its own will do.
func (p *parlour) configure() error {
	answer, err := p.s.ask("get", p.jid, query(nsOwner, ""))
	if err != nil {
		return err
	}
	offered, err := formIn(answer)
	if err != nil {
		return err
	}
	var fields []*stanza.Field
	for _, field := range offered.Fields {
		if value := parlourSettings[field.Var]; value != "" {
			fields = append(fields, &stanza.Field{Var: field.Var, ValuesList: []string{value}})
		}
	}
	if p.s.submitForm(p.jid, fields) == nil {
		return nil
	}
	return p.s.submitForm(p.jid, nil)
}
