package jabber

import (
	"errors"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
)

// forTheRoom picks what the gateway heeds in its room. The rest is people's own talk.
func (c command) forTheRoom() bool {
	const linkCode = 12
	return c.game == 0 && (c.is("help", 0) || c.is("seeks", 0) ||
		c.is("take", 1) && len(c.words[1]) >= shortCode || c.is("link", 1) && len(c.words[1]) == linkCode)
}

// hearInRoom believes the real address that the room gives for an occupant, and never a nickname.
func (g *term) hearInRoom(m chat.Message, c command) error {
	switch c.verb {
	case "link": // others may have read the code, and the room's admin must not be able to link anybody
		if err := gateway.VoidCode(g.ctx, g.Store, c.words[1]); err != nil {
			return err
		}
		return g.answerInRoom(m, g.roomText("jabber.room.code"))
	case "seeks":
		seeks, err := g.seeks(0)
		if err != nil {
			return err
		}
		return g.answerInRoom(m, g.seekLines(g.common, seeks, "jabber.no-seeks"))
	case "take":
		return g.takeInRoom(m, c)
	}
	return g.answerInRoom(m, g.roomText("jabber.room.help"))
}

// takeInRoom answers in private, so that the room does not learn whose account an occupant has.
func (g *term) takeInRoom(m chat.Message, c command) error {
	if m.From == "" {
		return g.answerInRoom(m, g.roomText("jabber.room.concealed"))
	}
	member, err := gateway.ByJID(g.ctx, g.Store, m.From)
	if errors.Is(err, store.ErrNotFound) {
		return g.answerInRoom(m, g.roomText("jabber.room.help"))
	} else if err != nil {
		return err
	}
	t := g.talkTo(member)
	t.message, t.command = m, c
	return t.answer(t.obey)
}

func (g *term) roomText(key string) string {
	return g.signed(g.common.T(key, "address", g.Connection.Address(), "url", g.SiteURL+accountPage))
}

// answerInRoom answers everybody, or the sender alone if they whispered.
func (g *term) answerInRoom(m chat.Message, text string) error {
	switch {
	case !g.limits.room.Allow():
	case m.Public:
		return g.Connection.Announce(text)
	default:
		g.Connection.Hint(g.Connection.Room()+"/"+m.Nick, text)
	}
	return nil
}
