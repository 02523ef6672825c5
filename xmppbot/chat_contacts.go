package xmppbot

import (
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	nsRoster = "jabber:iq:roster"
	// ownGroup marks the contacts that the gateway has made, so that it never forgets any other of the account's.
	ownGroup = "Herna"
)

// Befriend asks to be somebody's contact.
func (c *Chat) Befriend(jid string) {
	c.addContact(link.Normal, "subscribe", jid)
}

func (c *Chat) addContact(p link.Priority, subscription, jid string) {
	contact := "<item" + string(xmlstream.AppendAttr(nil, "jid", jid)) + "><group>" + ownGroup + "</group></item>"
	c.push(p, c.bot.stanzas.stanza("iq", "set", "contact", c.Address(), query(nsRoster, contact)))
	c.push(p, c.bot.stanzas.stanza("presence", subscription, "", jid, ""))
}

// receiveSubscription lets anybody add the account: on many servers that must come before a first message.
func (v *conversation) receiveSubscription(e xmlstream.Element, jid string) {
	switch {
	case e.Has("type", "subscribe") && v.chat.newContacts.Allow():
		v.chat.addContact(link.Lobby, "subscribed", jid)
	case e.Has("type", "subscribed"):
		v.handler.Befriended(jid)
	}
}

// Contacts lists the bare JIDs that the gateway has added to the account's roster.
func (c *Chat) Contacts() (jids []string, err error) {
	answer, err := c.askRoster("get", "")
	roster, _ := answer.Child("query", nsRoster)
	for contact := range roster.Children() {
		if group, _ := contact.Child("group", ""); string(group.Text()) == ownGroup {
			jids = append(jids, person(contact.Attr("jid")))
		}
	}
	return jids, err
}

// Forget ends the subscriptions both ways.
func (c *Chat) Forget(jid string) error {
	_, err := c.askRoster("set", item("jid", jid, "subscription", "remove"))
	return err
}

func (c *Chat) askRoster(kind, content string) (xmlstream.Element, error) {
	v := c.live.Load()
	if v == nil {
		return xmlstream.Element{}, errOffline
	}
	return v.ask(kind, c.Address(), query(nsRoster, content))
}
