package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/social"
)

// offer has Karel seek a game by days, or challenge somebody to one, and returns what is typed of its code.
func (c *chatting) offer(op string, fields ...any) string {
	c.t.Helper()
	answer := c.karel.connect().must(op, append(fields, "game", "gomoku", "opening", "none")...)
	c.pass(5 * time.Second)
	return decode[struct{ Code string }](answer).Code[:6]
}

func TestChallengesAreAnsweredInChat(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		code := c.offer("challenge", "nick", "Jana", "days", 3)
		c.hears(janasJID, "Karel", "Send `challenges`")
		c.types("challenges", "Karel · Gomoku, Friendly · 3 days a move · `take "+code+"`")
		c.types("decline "+code, "declined the challenge from Karel")
		c.types("take "+code, "Nothing with that code")
		c.types("take "+c.offer("challenge", "nick", "Jana", "minutes", 5), "played in a browser: https://hall.example/play?")
		c.types("accept "+c.offer("challenge", "nick", "Jana", "days", 2), "The game has begun.", "Game 1 with Karel")
		c.hears(jabberRoom)
	})
}

func TestASeekIsTakenInTheRoomByARealAddressAlone(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		inRoom := func(jid, text string) { c.send(chat.Message{From: jid, Nick: "Jana", Public: true, Text: text}) }
		c.check(articles.Save(t.Context(), c.store, 0, articles.Article{Kind: articles.News, Slug: "cup", Title: "The cup", Published: c.store.Now()}))
		take := "take " + c.offer("seek", "days", 1)
		c.hears(jabberRoom, "News: The cup https://hall.example/news/cup", "Karel · Gomoku, Friendly · 1 day a move · `"+take+"`")
		c.stopGateway()
		c.fakeJabber, c.stopGateway = c.startGateway("second")
		inRoom(janasJID, "take care")
		inRoom(janasJID, "resign 1")
		c.hears(jabberRoom)

		inRoom("", take)
		c.hears(jabberRoom, "does not tell me who you are")
		inRoom("eve@example.org", take)
		c.hears(jabberRoom, "First link your address")
		overheard := "link " + c.code(c.karel)
		inRoom("karel@example.org", overheard)
		c.hears(jabberRoom, "no longer works")
		c.send(chat.Message{From: "eve@example.org", Text: overheard})
		c.hears("eve@example.org", "wrong, used or expired")

		c.check(social.SetBlock(t.Context(), c.store, c.karel.account.ID, c.jana.account.ID, true))
		inRoom(janasJID, take)
		c.hears(janasJID, "Nothing with that code")
		c.check(social.SetBlock(t.Context(), c.store, c.karel.account.ID, c.jana.account.ID, false))
		inRoom(janasJID, take)
		want(t, "games", strings.Count(c.hears(janasJID, "Game 1 with Karel"), "The game has begun."), 1)
		c.hears(jabberRoom)
	})
}
