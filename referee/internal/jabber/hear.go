package jabber

import (
	"cmp"
	"errors"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/gateway"
)

// talk is the gateway's side of one message from a member, or of one parcel of their notices.
type talk struct {
	*term
	*locale.Locale
	member  gateway.Member
	message chat.Message
	command
}

func (g *term) talkTo(member gateway.Member) *talk {
	return &talk{term: g, member: member, Locale: locale.For(cmp.Or(member.Language, g.Language))}
}

// refusal is an answer that ends a command, in the member's words.
type refusal string

func (r refusal) Error() string { return string(r) }

func (t *talk) refuse(key string, pairs ...any) error { return refusal(t.T(key, pairs...)) }

func (t *talk) say(lines ...string) error {
	t.Connection.Answer(t.member.JID, joinLines(lines...))
	return nil
}

// Message queues what somebody has typed.
func (g *term) Message(m chat.Message) {
	c := parse(m.Text)
	if m.Nick != "" && !c.forTheRoom() || len(m.From) > gateway.MaxJID || !g.limits.messages.allow(m.From) {
		return
	}
	g.boxes.post(&g.jobs, m.From, func() { g.attempt("answering a message", func() error { return g.hear(m, c) }) })
}

func (g *term) hear(m chat.Message, c command) error {
	if m.Nick != "" {
		return g.hearInRoom(m, c)
	}
	member, err := gateway.ByJID(g.ctx, g.Store, m.From)
	if errors.Is(err, store.ErrNotFound) {
		return g.hearStranger(m, c)
	} else if err != nil {
		return err
	}
	t := g.talkTo(member)
	t.message, t.command = m, c
	return t.answer(t.obey)
}

// answer runs a command, and sees to it that the member hears of any failure.
func (t *talk) answer(do func() error) error {
	err := do()
	if words, refused := errors.AsType[refusal](err); refused {
		return t.say(string(words))
	} else if err != nil {
		_ = t.say(t.T("http.internal"))
	}
	return err
}

func (t *talk) obey() error {
	switch {
	case t.message.Encrypted:
		return t.puzzled("jabber.encrypted")
	case t.is("help", 0), t.is("?", 0):
		return t.say(t.signed(t.Paragraphs("jabber.help")...))
	case t.is("link", 1):
		return t.refuse("jabber.linked-already", "nick", t.member.Nick)
	case t.is("unlink", 0):
		return t.unlink()
	case t.member.Banned(t.Store.Now()):
		return t.puzzled("room.connection.banned")
	case t.is("games", 0):
		return t.listGames()
	case t.is("next", 0):
		return t.showNext()
	case t.is("board", 0):
		return t.showBoard()
	case t.is("resign", 0), t.is("abort", 0):
		return t.giveUp()
	case t.is(correspondence.Draw, 0), t.is(correspondence.Decline, 0):
		return t.answerDraw()
	case t.verb == "play":
		return t.playComputer()
	case t.is("seeks", 0):
		return t.listSeeks()
	case t.is("challenges", 0):
		return t.listChallenges()
	case t.is("take", 1), t.is("accept", 1):
		return t.take()
	case t.is("decline", 1):
		return t.decline()
	}
	return t.move()
}

// puzzled answers only a few times in a row, since the other side may be a program that answers everything.
func (t *talk) puzzled(key string) error {
	if !t.limits.puzzled.allow(t.member.JID) {
		return nil
	}
	return t.refuse(key)
}

// claim comes before anything that a message changes. It refuses a second copy, and one that was held up.
func (t *talk) claim() error {
	if m := t.message; m.ID != "" {
		// With the text, since some clients number their messages from 1 in every session.
		if first, err := t.lease.Once(t.ctx, t.member.JID+"\n"+m.ID+"\n"+m.Text); err != nil {
			return err
		} else if !first {
			return t.refuse("jabber.repeated", "text", t.quoted())
		}
	}
	if t.message.Late {
		return t.refuse("jabber.late", "text", t.quoted())
	}
	return nil
}
