package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

func TestAGameIsPlayedInChat(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		c.types("games", "no correspondence games")
		c.begin("a", playing("renju", "rif"))
		c.pass(time.Second)
		t.Log(c.hears(janasJID, "Game 1 with Karel · Renju, RIF, Rated", "Place stone 1 (Black, X) on the centre", "https://hall.example/games/a/picture.png?step=0"))
		c.types("h8 h9 a1", "`a1` is not allowed")
		c.types("h8 is a fine move", "`is` is not allowed")
		c.types("h8 h9 j10 g7", "Your turn ends before `g7`")
		c.types("Ｈ８, h9.", "`h8 h9` is done", " 9 . . . . . . .(O). . . . . . .\n 8 . . . . . . . X . . . . . . .\n", "inside the central 5×5")
		c.types("1 j10", "Karel to move")
		c.types("g7", "not your turn")
		c.elsewhere(c.karel, "a", "choose:black")
		c.hears(janasJID, "You play White, O.")
		c.types("g7", "is done")
		c.elsewhere(c.karel, "a", "offer:g9", "offer:i7")
		c.hears(janasJID, "Pick the fifth move that stays. Send `1 g9` / `1 i7`.", " 7 . . . . . .")
		c.types("pick i7 f6", "`i7 f6` is done")
		c.types("draw", "`draw` is done")
		c.types("resign", "send `resign 1`")
		c.types("resign 2", "no running game 2")
		c.types("resign 1", "Karel wins. Resignation.")
		c.wantActions("a", "h8 h9 j10 choose:black g7 offer:g9 offer:i7 pick:i7 f6 end:resign")

		c.check(users.SetLanguage(t.Context(), c.store, c.jana.account.ID, "cs"))
		c.types("help", "vypíše vaše partie")
		c.types("unlink", "už není propojena")
		c.types("games", "get a code at https://hall.example/account/jabber")
	})
}

func TestNoMessageMovesTwiceOrInALaterPosition(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.begin("a")
		c.pass(time.Second)
		late := chat.Message{From: janasJID, ID: "late", Text: "a1", Late: true}
		first, early := chat.Message{From: janasJID, ID: "first", Text: "h8"}, chat.Message{From: janasJID, ID: "early", Text: "b2"}
		c.send(late)
		c.hears(janasJID, "held up")
		c.post(first)
		c.post(first)
		c.send(early)
		c.hears(janasJID, "`h8` is done", "came a second time")
		c.elsewhere(c.karel, "a", "i9")

		// A copy is known after a restart too, even of a message that was refused.
		c.stopGateway()
		c.fakeJabber, c.stopGateway = c.startGateway("second")
		late.Late = false
		for _, again := range []chat.Message{early, late} {
			c.send(again)
			c.hears(janasJID, "came a second time")
		}
		c.wantActions("a", "h8 i9")

		// The game goes on in browsers, and its notice is lost.
		c.locked(func() { c.broken = true })
		c.elsewhere(c.jana, "a", "c3")
		c.elsewhere(c.karel, "a", "j10")
		c.locked(func() { c.broken = false })
		c.types("1 d4", "you had not been sent this position", "Last: j10")

		// This one was on its way before that board was.
		c.handler.Message(chat.Message{From: janasJID, Text: "1 d4", Received: time.Now().Add(-5 * time.Second)})
		c.pass(time.Second)
		c.hears(janasJID, "you had not been sent this position")
		c.wantActions("a", "h8 i9 c3 j10")
	})
}

func TestAMoveForALaterPositionIsNotMadeInARestoredOne(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.begin("a")
		c.pass(time.Second)
		c.kill()
		c.ahead.Add(int64(aDay))
		c.start()
		c.pass(time.Second)
		c.types("1 j10", "you had not been sent this position")
		c.types("1 h8", "`h8` is done")
		c.wantActions("a", "h8")
	})
}

func TestABareMoveGoesToNoGameButTheOneMeant(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.begin("a")
		c.begin("b")
		c.pass(time.Second)
		c.types("h8", "Which game?", "1 · Karel · Gomoku · Your move.")
		c.types("2", "Game 2 with Karel")
		c.types("> Game 1 with Karel\nh8", "Which game?")
		c.types("h8", "Game 2: `h8` is done", "Waiting for you: 1")
		c.types("h8", "not your turn in game 2")
		c.types("next", "Game 1 with Karel")
		c.types("a1", "Game 1: `a1` is done")

		// A second press of Send, just as the other game's notice comes.
		karel := c.karel.connect()
		table := karel.visit("b")
		_, err := karel.act(table.Table, table.Step, "i9")
		c.check(err)
		c.pass(time.Second)
		c.types("a1", "Game 2 with Karel", "Which game?")
		c.types("b2", "Game 2: `b2` is done")
		c.wantActions("a", "a1")
		c.wantActions("b", "h8 i9 b2")
	})
}

func TestTheComputerIsPlayedInChat(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		c.types("play chess", "`play pente` · none, tournament")
		c.send(chat.Message{From: janasJID, Text: "play pente 1 black"})
		want(t, "boards", strings.Count(c.hears(janasJID, "Game 1 with Computer-1 · Pente, Friendly"), "picture.png"), 1)
		c.send(chat.Message{From: janasJID, Text: "j10"})
		want(t, "boards", strings.Count(c.hears(janasJID, "`j10` is done", "picture.png?step=2"), "picture.png"), 1)
	})
}

func TestAMoveWaitsForItsRoomAndANoticeForTheConnection(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.locked(func() { c.broken = true })
		c.begin("a")
		c.pass(time.Second)
		c.locked(func() { c.broken = false })
		c.pass(65 * time.Second)
		c.hears(janasJID, "Game 1 with Karel")

		c.stop()
		c.types("h8")
		c.pass(20 * time.Second)
		c.hears(janasJID, "`h8` is stored")
		c.start()
		c.pass(2 * time.Second)
		c.wantActions("a", "h8")
	})
}

func TestStrangersAndTheBannedGetLittle(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		const eve = "eve@example.org"
		c.begin("a")
		c.send(chat.Message{From: eve, Text: "1 h8"})
		c.hears(eve, "get a code")
		c.send(chat.Message{From: eve, Text: "hello?"})
		c.hears(eve)
		for range 12 {
			c.post(chat.Message{From: eve, Text: "link guess"})
			c.post(chat.Message{From: janasJID, Text: "I am away from my desk"})
		}
		c.pass(time.Second)
		want(t, "refused codes", strings.Count(c.hears(eve, "code"), "wrong, used or expired"), 5)
		want(t, "answers to an auto-responder", strings.Count(c.hears(janasJID, "help"), "did not understand"), 5)

		c.pass(2 * time.Minute)
		c.check(moderation.Ban(t.Context(), c.store, moderation.Sanction{Account: c.jana.account.ID, Until: users.Forever}))
		c.types("1 h8", "barred you")
		c.wantActions("a", "")
	})
}

func TestOneProcessIsTheGateway(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		standby, stopStandby := c.startGateway("standby")
		c.pass(30 * time.Second)
		standby.locked(func() { want(t, "the standby is logged in", standby.handler != nil, false) })
		c.stopGateway()
		c.fakeJabber, c.stopGateway = standby, stopStandby
		c.pass(5 * time.Second)
		c.types("help", "`games`")
	})
}
