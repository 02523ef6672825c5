package referee

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/correspondence"
)

func TestTwoWhoNeverMeetPlayAGameByDaysAcrossRestarts(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g", playing("renju", "taraguchi-10"))
		users, table, step := map[string]*user{"Jana": c.jana, "Karel": c.karel}, 0, int64(-1)
		for i, action := range strings.Fields("h8 choose:white h9 choose:black i8 choose:white g10 choose:black j8 choose:white a1 k8 a3 l8") {
			g, err := correspondence.Find(t.Context(), c.store, "g")
			c.check(err)
			want(t, "a step that rises, at one table", g.Step > step && (table == 0 || g.Table == table), true)
			table, step = g.Table, g.Step
			if c.dropIn(users[g.TurnNick()], "g", action); i%5 == 2 {
				c.kill()
				c.start()
			}
		}
		over := c.karel.connect().visit("g")
		want(t, "the end", fmt.Sprint(over.Status, " ", over.End, " ", over.Result, " ", len(over.Ratings), over.Deadline), "over five black 2 0")
		stored := c.game("g")
		want(t, "the stored game", fmt.Sprint(stored.Days, len(stored.Moves), len(stored.Actions), stored.Changes[0].Ladder), "1 9 14renju-days")
		want(t, "the overall rating", c.jana.rating(), 0)
	})
}

func TestAGameByDaysTakesNoTableAndCostsNothingToLeave(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		jana := c.jana.connect()
		var tables []int
		for i := range 17 {
			c.begin(fmt.Sprint("g", i), func(g *correspondence.New) { g.Days = 1 + i%14 })
			tables = append(tables, jana.visit(fmt.Sprint("g", i)).Table)
		}
		want(t, "the oldest closed", fmt.Sprint(jana.notices("left")[0].Table, len(c.jana.connect().welcome.Tables)), fmt.Sprint(tables[0], 16))
		want(t, "the next game", decode[wire.NextGame](jana.must("next", "table", tables[0])), wire.NextGame{Code: "g14", Room: "main", Waiting: 16})
		jana.must("computer", "game", "gomoku", "level", 1)
		for range 3 {
			jana.open(ratedGomoku)
		}
		want(t, "tables in the lobby", decode[wire.Page[wire.TableRow]](jana.must("tables")).Total, 4)

		table := tables[1]
		for range 2 {
			jana.must("move", "table", table, "step", 0, "at", "h8")
		}
		jana.refused(wire.StaleStep, "move", "table", table, "step", 0, "at", "a1")
		jana.refused(wire.NotAllowed, "stand", "table", table)
		jana.refused(wire.NotAllowed, "link", "table", table)
		jana.must("leave", "table", table)
		c.pass(5 * time.Minute)
		jana.refused(wire.NoSuchTable, "state", "table", table)
		state := jana.visit("g1")
		want(t, "the game", fmt.Sprint(state.Status, state.Moves, state.Seats[1].Offline, state.Seats[1].Away), "playing[h8] true 0")
		want(t, "missed events", jana.gaps, 0)
	})
}

func TestTheHallOpensAnotherModulesGameByDays(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g", playing("noughts", "random"))
		c.pass(time.Second)
		g, err := correspondence.Find(t.Context(), c.store, "g")
		c.check(err)
		want(t, "the log and the ladder", fmt.Sprint(len(g.Actions), g.Actions[0].Player, g.Class.Ladder), "1 -1noughts-days")
		decider := map[string]*user{"Jana": c.jana, "Karel": c.karel}[g.TurnNick()]
		want(t, "the notice", c.rung(decider, "g"), "turn")
		want(t, "the turn", c.jana.connect().visit("g").Turn, decider.nick())
	})
}

func TestWhoMayVisit(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("open")
		c.begin("closed", func(g *correspondence.New) { g.Private = true })
		c.begin("far", func(g *correspondence.New) { g.Room = "attic" })
		jana, guest := c.jana.connect(), c.guest()
		table := jana.visit("open").Table
		jana.visit("closed")
		guest.refused(wire.NoSuchTable, "join", "table", table)
		guest.refused(wire.InvitationRequired, "visit", "code", "closed")
		guest.refused(wire.NoGame, "visit", "code", "none")
		guest.refused(wire.BadRequest, "visit")
		guest.refused(wire.AccountRequired, "computer", "game", "gomoku", "level", 1, "days", 1)
		jana.refused(wire.BadRequest, "open", "game", "gomoku", "minutes", 5, "days", 1)
		_, err := jana.do("visit", "code", "far")
		refusal, _ := errors.AsType[wire.Refusal](err)
		want(t, "the refusal", refusal, wire.Refusal{Code: wire.OtherRoom, Room: "attic"})

		guest.visit("open")
		guest.refused(wire.AccountRequired, "sit", "table", table)
		guest.refused(wire.NotYourTurn, "move", "table", table, "step", 0, "at", "h8")
		guest.refused(wire.NotSeated, "private", "table", table)
		jana.must("move", "table", table, "step", 0, "at", "h8")
		want(t, "what the guest sees", fmt.Sprint(guest.view(table).Moves), "[h8]")
	})
}

func TestOffersChatAndNotesOutliveTheTable(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		jana, guest := c.jana.connect(), c.guest()
		table := jana.visit("g").Table
		guest.visit("g")
		jana.must("move", "table", table, "step", 0, "at", "h8")
		jana.must("propose", "table", table, "kind", "draw")
		jana.must("say", "table", table, "text", "shall we?", "key", "k")
		jana.must("notes", "table", table, "text", "secret\nplan")
		jana.refused(wire.TooLong, "notes", "table", table, "text", strings.Repeat("ж", wire.MaxNotesRunes+1))
		want(t, "what a spectator reads", guest.heard("chat")+fmt.Sprint(decode[wire.Notice](guest.must("recall", "table", table)).Lines), "[]")
		c.kill()
		c.start()

		jana, karel := c.jana.connect(), c.karel.connect()
		jana.visit("g")
		jana.must("say", "table", table, "text", "shall we?", "key", "k")
		want(t, "the offer", *karel.visit("g").Proposal, wire.Proposal{Kind: "draw", By: "Jana"})
		lines := decode[wire.Notice](karel.must("recall", "table", table)).Lines
		want(t, "the chat", fmt.Sprint(len(lines), lines[0].Nick, lines[0].Text), "1Janashall we?")
		want(t, "notes", jana.private(table)+karel.private(table), "secret\nplan[][]")
		karel.must("report", "nick", "Jana", "text", "rude")
		var chat string
		c.check(c.store.Reader.QueryRowContext(t.Context(), `SELECT chat FROM reports`).Scan(&chat))
		want(t, "lines in the report", strings.Count(chat, "shall we?"), 1)
		karel.must("answer", "table", table, "kind", "draw", "answer", "yes")
		want(t, "the end", c.game("g").End, "agreement")
		want(t, "ratings shown", len(jana.view(table).Ratings), 2)
		karel.refused(wire.NotAllowed, "start", "table", table)
	})
}

func TestAChildCorrespondsOnlyWithContacts(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c *calendar) {
		c.exec(`UPDATE accounts SET child = 1 WHERE nick = 'Jana'`)
		c.begin("g")
		karel := c.karel.connect()
		karel.refused(wire.Declined, "say", "table", karel.visit("g").Table, "text", "hello")
	})
}

func TestForeseeingALineChangesNothing(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		jana := c.jana.connect()
		table := jana.visit("g").Table
		jana.must("move", "table", table, "step", 0, "at", "h8")
		foresee := func(line string) string {
			seen := decode[wire.Foresight](jana.must("foresee", "table", table, "step", 1, "line", strings.Fields(line)))
			return fmt.Sprint(seen.Position.Moves, seen.Own, seen.Position.Turn)
		}
		want(t, "no line", foresee(""), "[h8] []Karel")
		want(t, "a reply", foresee("H9 i8"), "[h8 h9 i8] [false true]Karel")
		want(t, "a win", foresee("a1 i8 a2 j8 a3 k8 a4 l8"), "[h8 a1 i8 a2 j8 a3 k8 a4 l8] [false true false true false true false true]")
		jana.refused(wire.IllegalMove, "foresee", "table", table, "step", 1, "line", strings.Fields("a1 i8 a2 j8 a3 k8 a4 l8 a5"))
		jana.refused(wire.IllegalMove, "foresee", "table", table, "step", 1, "line", []string{"h8"})
		jana.refused(wire.StaleStep, "foresee", "table", table, "step", 0)
		jana.refused(wire.BadRequest, "foresee", "table", table, "step", 1, "line", make([]string, wire.MaxConditionLength+1))
		want(t, "the real game", fmt.Sprint(jana.view(table).Moves, jana.private(table)), "[h8][]")
	})
}

func TestConditionalMoves(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		jana := c.jana.connect()
		table := jana.visit("g").Table
		set := func(step int, lines ...string) error {
			var split [][]string
			for _, line := range lines {
				split = append(split, strings.Fields(line))
			}
			_, err := jana.do("conditions", "table", table, "step", step, "lines", split)
			return err
		}
		want(t, "at her own turn", fmt.Sprint(set(0, "h8")), "not-allowed: your-turn")
		jana.must("move", "table", table, "step", 0, "at", "h8")
		c.check(set(1, "H9 i8 j9 j8", "h9 i8 g8 a1", "g7 a2"))
		for refusal, err := range map[string]error{
			"stale-step": set(0, "h9 i8"), "bad-request: conflict": set(1, "h9 i8", "h9 a1"), "bad-request: lines": set(1, "h9 i8 j9"), "illegal-move": set(1, "h9 h9"),
		} {
			want(t, fmt.Sprint(err, " is ", refusal), strings.HasPrefix(fmt.Sprint(err), refusal), true)
		}
		c.kill()
		c.start()

		karel := c.karel.connect()
		karel.visit("g")
		c.live(time.Hour)
		for range 2 {
			karel.must("move", "table", table, "step", 1, "at", "h9")
		}
		seen := karel.view(table)
		want(t, "after his move", fmt.Sprint(seen.Moves, seen.Step, seen.Turn, karel.private(table), c.rung(c.jana, "g")), "[h8 h9 i8] 3Karel[]")
		wantNear(t, "his new time", c.left("g"), aDay, time.Minute)
		jana = c.jana.connect()
		jana.must("focus", "table", jana.visit("g").Table)
		want(t, "her lines", jana.private(table), "[[j9 j8] [g8 a1]]")
		karel.must("move", "table", table, "step", 3, "at", "b2")
		want(t, "after a surprise", jana.view(table).Turn+jana.private(table), "Jana[]")
		want(t, "her notice while she looks", c.rung(c.jana, "g"), "")
		c.pass(70 * time.Second)
		want(t, "her notice once she has lingered", c.rung(c.jana, "g"), "turn")

		jana.must("move", "table", table, "step", 4, "at", "c3")
		c.check(set(5, "d4 e5"))
		jana.must("propose", "table", table, "kind", "takeback")
		karel.must("answer", "table", table, "kind", "takeback", "answer", "yes")
		want(t, "after a take-back", jana.view(table).Turn+jana.private(table), "Jana[]")
	})
}

func TestAnOrderActsOnceAndOnlyAtItsStep(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		c.begin("g")
		olga := c.signUp("Olga")
		c.kill()
		c.submit("first", c.jana, "g", 0, "h8")
		c.submit("second", c.jana, "g", 0, "a1")
		c.start()
		want(t, "an order sent again", c.order("first", c.jana, "g", 0, "h8"), "")
		want(t, "another for its step", c.order("second", c.jana, "g", 0, "a1"), "stale-step")
		want(t, "out of turn", c.order("turn", c.jana, "g", 1, "a1"), "not-your-turn")
		want(t, "a taken point", c.order("taken", c.karel, "g", 1, "h8"), "illegal-move")
		want(t, "a stranger's", c.order("stranger", olga, "g", 1, correspondence.Resign), "not-seated")
		want(t, "a late resignation", c.order("late", c.karel, "g", 0, correspondence.Resign), "stale-step")
		want(t, "an offer", c.order("offer", c.jana, "g", 1, correspondence.Draw), "")
		want(t, "its refusal", c.order("no", c.karel, "g", 1, correspondence.Decline), "")
		c.exec(`UPDATE accounts SET banned_until = 9000000000000 WHERE nick = 'Karel'`)
		want(t, "a banned member's", c.order("banned", c.karel, "g", 1, "h9"), "not-allowed")
		want(t, "a resignation", c.order("resign", c.jana, "g", 1, correspondence.Resign), "")
		want(t, "after the end", c.order("after", c.jana, "g", 2, "h9"), "no-game")
		want(t, "the game", fmt.Sprint(c.game("g").Moves, c.game("g").Result), "[h8]white")
	})
}

func TestTheComputerPlaysByDaysWithNobodyLooking(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		jana := c.jana.connect()
		jana.refused(wire.BadRequest, "computer", "game", "gomoku", "level", 1, "days", 15)
		jana.refused(wire.BadRequest, "computer", "game", "gomoku", "level", 1, "days", 1, "rated", true)
		code := decode[wire.Table](jana.must("computer", "game", "gomoku", "level", 1, "days", 1, "side", "white")).Code
		c.kill() // while it thinks
		c.start()
		c.pass(30 * time.Second)
		want(t, "its first move", len(c.game(code).Actions), 1)
		want(t, "her notice", c.rung(c.jana, code), "turn")
		want(t, "her move", c.order("a", c.jana, code, 1, "a1"), "")
		c.pass(5 * time.Second)
		want(t, "its reply", len(c.game(code).Actions), 3)
	})
}
