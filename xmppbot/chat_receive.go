package xmppbot

import (
	"cmp"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
)

// maxTypedBytes bounds what is kept of a message's text and id. It is far above any command.
const maxTypedBytes = 1024

// trait is what an extension says of the message that carries it.
type trait int

const (
	copied    trait = iota + 1 // it wraps another message, or was sent by no person
	late                       // it was not typed just now
	encrypted                  // its body is not what was typed
)

var traits = map[string]trait{
	"urn:xmpp:carbons:2#sent": copied, "urn:xmpp:carbons:2#received": copied, "urn:xmpp:forward:0#forwarded": copied, "urn:xmpp:mam:2#result": copied,
	"urn:xmpp:reactions:0#reactions": copied, "urn:xmpp:message-retract:1#retract": copied,

	"urn:xmpp:delay#delay": late, "jabber:x:delay#x": late, "urn:xmpp:message-correct:0#replace": late,

	"urn:xmpp:eme:0#encryption": encrypted, "eu.siacs.conversations.axolotl#encrypted": encrypted, "urn:xmpp:omemo:2#encrypted": encrypted,
	"jabber:x:encrypted#x": encrypted, "urn:xmpp:openpgp:0#openpgp": encrypted,
}

func (v *conversation) receive(e xmlstream.Element) {
	from := cmp.Or(e.Attr("from"), v.chat.Address())
	switch sender := person(from); {
	case e.Is("iq") && e.Has("type", "set"):
		v.receiveSet(link.Request{From: from, ID: e.Attr("id")})
	case e.Is("iq"):
		v.receiveIQ(e, from)
	case sender == v.bot.room:
		if message, ok := v.parlour.receive(e, from); ok {
			v.handler.Message(message)
		}
	case sender == v.chat.Address() || !strings.Contains(sender, "@"): // our own words, or a server's
	case e.Is("presence"):
		v.receiveSubscription(e, sender)
	default:
		// Behind the bare JID of some other room stands everybody in it.
		_, viaRoom := e.Child("x", nsUser)
		if message, ok := typed(e); ok && !viaRoom && !message.Public {
			message.From = sender
			v.handler.Message(message)
		}
	}
}

// receiveSet acknowledges the roster's changes, and takes no commands.
func (v *conversation) receiveSet(request link.Request) {
	switch {
	case request.ID == "" || len(request.ID) > maxIDBytes:
	case request.From == v.chat.Address():
		v.out.Push(link.Lobby, outbox.Item{Head: v.bot.stanzas.result(request, nil)})
	default:
		v.decline(v.bot.stanzas, request)
	}
}

// typed reads what a person wrote, but not who. An error may quote our own text, and a headline wants no answer.
func typed(e xmlstream.Element) (m chat.Message, ok bool) {
	body, _ := e.Child("body", "")
	origin, _ := e.Child("origin-id", "urn:xmpp:sid:0")
	m = chat.Message{
		Text: clip(strings.TrimSpace(string(body.Text()))), ID: clip(cmp.Or(origin.Attr("id"), e.Attr("id"))),
		Public: e.Has("type", "groupchat"), Received: time.Now(),
	}
	for child := range e.Children() {
		switch traits[child.Attr("xmlns")+"#"+child.Name()] {
		case copied:
			return m, false
		case late:
			m.Late = true
		case encrypted:
			m.Encrypted = true
		}
	}
	return m, e.Is("message") && m.Text != "" && !e.Has("type", "error") && !e.Has("type", "headline")
}

func clip(text string) string { return strings.Clone(text[:min(len(text), maxTypedBytes)]) }

// person is a JID as the gateway compares it.
func person(jid string) string { return strings.ToLower(bare(jid)) }
