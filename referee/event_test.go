package referee

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
)

// cup is a tournament whose entry has just opened. Its organiser does not play.
type cup struct {
	w         *world
	id        int64
	organiser *tab
	players   []*tab
}

func (w *world) cup(players, rounds int, options ...func(*contests.Event)) *cup {
	w.t.Helper()
	c := &cup{w: w, organiser: w.member("organiser")}
	e := contests.Event{
		Plan:      contests.Plan{Name: "Cup", Format: contests.Swiss, Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true, Rounds: rounds, Capacity: 16},
		Organiser: c.organiser.account.ID, Arbiter: c.organiser.account.ID, Starts: time.Now().Add(20 * time.Second), Zone: "UTC",
	}
	for _, option := range options {
		option(&e)
	}
	var err error
	c.id, err = contests.Create(w.t.Context(), w.store, e)
	w.check(err)
	w.pass(time.Second)
	for i := range players {
		c.players = append(c.players, w.member(fmt.Sprint("player", i+1)))
		c.do(c.players[i], "enter")
	}
	return c
}

func (c *cup) do(t *tab, op string, fields ...any) wire.EventNews {
	c.w.t.Helper()
	news := decode[wire.EventNews](t.must("event."+op, append(fields, "event", c.id)...))
	c.w.pass(400 * time.Millisecond)
	return news
}

func (c *cup) you(t *tab) wire.EventSelf {
	c.w.t.Helper()
	return *decode[wire.EventNews](t.must("event.watch", "event", c.id)).You
}

func (c *cup) stored() *contests.Tournament {
	c.w.t.Helper()
	t, err := contests.FindTournament(c.w.t.Context(), c.w.store, c.id)
	c.w.check(err)
	return t
}

func (c *cup) outcomes() string {
	var all []string
	for _, p := range c.stored().Pairings {
		all = append(all, fmt.Sprintf("%q", p.Outcome))
	}
	return strings.Join(all, " ")
}

func (c *cup) log() string {
	acts, err := contests.Log(c.w.t.Context(), c.w.store, c.id, store.Span{Limit: 100})
	c.w.check(err)
	var actions []string
	for _, act := range slices.Backward(acts) {
		actions = append(actions, act.Action)
	}
	return strings.Join(actions, " ")
}

// pressStart has everybody who has a table press Start.
func (c *cup) pressStart() {
	for _, p := range c.players {
		if table := c.you(p).Table; table != 0 {
			p.must("start", "table", table)
		}
	}
}

// playRound lets the earlier player win each game.
func (c *cup) playRound() {
	c.pressStart()
	tables := map[int]*tab{}
	for _, p := range c.players {
		tables[c.you(p).Table] = p
	}
	delete(tables, 0)
	for table, loser := range tables {
		loser.must("resign", "table", table)
	}
	c.w.pass(400 * time.Millisecond)
}

func (c *cup) restart() {
	c.w.kill()
	c.w.start()
	for i, p := range c.players {
		p.close()
		c.players[i] = p.connect()
	}
	c.w.pass(400 * time.Millisecond)
}

func TestRoundsRunByThemselves(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(3, 2, func(e *contests.Event) { e.Break = 10 })
		first := c.players[0]
		want(t, "the table before the start", c.you(first).Table, 0)
		w.pass(time.Until(c.stored().Starts) + time.Second)
		table := c.you(first).Table
		want(t, "the third player's bye", c.you(c.players[2]).Bye, true)
		want(t, "the owner", first.view(table).Owner, "")
		first.refused(wire.NotAllowed, "leave", "table", table)
		w.pass(28 * time.Second)
		want(t, "the status after 29 s", first.view(table).Status, wire.Waiting)
		w.pass(2 * time.Second)
		want(t, "the status after 31 s", first.view(table).Status, wire.Playing)
		first.refused(wire.NotAllowed, "abort", "table", table)
		first.refused(wire.NotAllowed, "propose", "table", table, "kind", "time")

		c.playRound()
		want(t, "the round in the break", c.stored().Round, 1)
		w.pass(10 * time.Second)
		c.playRound()
		you := c.you(first)
		want(t, "the end", fmt.Sprint(you.Status, you.Place, you.Players, you.Points), "finished1 3 2")
		want(t, "the stored place", c.stored().Entries[0].Place, 1)
		want(t, "the winner's rating", first.rating() > 1216, true)
	})
}

func TestAbsentPlayersForfeitUnratedAndStayOutUntilReadmitted(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(4, 3, func(e *contests.Event) { e.Break = 60 })
		for _, p := range c.players[1:] {
			p.close()
		}
		c.do(c.organiser, "hurry")
		w.pass(startsAfter + 118*time.Second)
		want(t, "the outcomes just before", c.outcomes(), `"" ""`)
		w.pass(4 * time.Second)
		want(t, "the outcomes", c.outcomes(), `"+/-" "-/-"`)
		want(t, "the winner's rating", c.players[0].rating(), 0)

		back := c.players[1].connect()
		want(t, "the state on return", c.you(back).State, "absent")
		want(t, "the state after asking", c.do(back, "enter").You.State, "applied")
		c.do(c.organiser, "admit", "nick", back.nick())
		c.do(c.organiser, "hurry")
		want(t, "the next opponent", c.you(back).Opponent, "player1")
		want(t, "the log", c.log(), "hurry absent forfeit absent absent forfeit return admit hurry")
	})
}

func TestEntryReservesATableAndCapacity(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 2)
		ann, late := c.players[0], w.member("late")
		for range 3 {
			ann.open(friendlyGomoku)
		}
		ann.refused(wire.TooManyTables, "open", settingsFields(friendlyGomoku)...)
		late.refused(wire.HallFull, "event.enter", "event", c.id)
		table := late.open(friendlyGomoku)
		late.must("sit", "table", table)
		late.refused(wire.HallFull, "start", "table", table)
		for range 3 {
			late.open(friendlyGomoku)
		}
		late.refused(wire.TooManyTables, "event.enter", "event", c.id)
		w.guest().refused(wire.AccountRequired, "event.enter", "event", c.id)

		c.do(c.organiser, "hurry")
		c.playRound()
		want(t, "the ending", c.stored().Ending, tourney.EndNoPairing)
		late.must("start", "table", table)
	}, func(w *world) { w.config.MaxGames = 1 })
}

func TestKillingTheRefereeLeavesOneGameForEachPair(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(4, 3)
		c.organiser.must("event.hurry", "event", c.id)
		c.restart() // as the round is due
		w.pass(lastCall)
		seated := c.you(c.players[0])
		c.restart() // seated, before the start
		want(t, "the table", c.you(c.players[0]).Table, seated.Table)
		c.pressStart()
		codes := c.stored().Pairings
		c.players[2].must("resign", "table", seated.Table)
		c.restart() // one game over, one running
		for range 3 {
			c.playRound()
		}
		stored := c.stored()
		want(t, "the status", stored.Status, contests.Finished)
		want(t, "the first games", stored.Pairings[0].Game+stored.Pairings[1].Game, codes[0].Game+codes[1].Game)
		want(t, "the pairings", len(stored.Pairings), 6)
		for i, p := range c.players {
			games := storetest.CountGames(t, w.store, p.account.ID)
			want(t, p.nick()+"'s games and points", fmt.Sprint(games, stored.Entries[i].Points), fmt.Sprint(3, 3-i))
		}
	})
}

func TestArbiterPausesAddsTimeAndCorrects(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 2, func(e *contests.Event) { e.Break = 600 })
		ann, arbiter := c.players[0], c.organiser
		c.do(arbiter, "hurry")
		table := c.you(ann).Table
		c.do(arbiter, "pause", "paused", true)
		w.pass(40 * time.Second)
		want(t, "the status in a pause", ann.view(table).Status, wire.Waiting)
		c.pressStart()
		want(t, "the pause of a game begun meanwhile", ann.view(table).Paused, "arbiter")
		c.restart()
		ann, bob, arbiter := c.players[0], c.players[1], arbiter.connect()
		want(t, "the pause after a restart", ann.state(table).Paused, "arbiter")
		c.do(arbiter, "pause")

		ann.refused(tourney.NotArbiter, "arbiter.pause", "table", table, "paused", true)
		arbiter.must("arbiter.pause", "table", table, "paused", true)
		arbiter.must("join", "table", table)
		before := ann.state(table).Clocks
		arbiter.must("arbiter.time", "table", table, "nick", bob.nick(), "seconds", 90)
		w.pass(5 * time.Second)
		want(t, "the clocks", [2]int64(ann.view(table).Clocks), [2]int64{before[0], before[1] + 90_000})
		want(t, "the clocks that a spectator was sent", [2]int64(arbiter.view(table).Clocks), [2]int64(ann.view(table).Clocks))
		arbiter.must("arbiter.pause", "table", table)

		c.do(arbiter, "rule", "round", 1, "board", 1, "outcome", "1-0")
		want(t, "the end", ann.state(table).End, "arbiter")
		want(t, "the rating", ann.rating(), 1216)
		arbiter.refused(tourney.ResultChanged, "event.rule", "event", c.id, "round", 1, "board", 1, "outcome", "-/-", "was", "")
		c.do(arbiter, "rule", "round", 1, "board", 1, "outcome", "0-1", "was", "1-0", "text", "outside help")
		want(t, "the corrected rating", ann.rating(), 1184)
		want(t, "the leader", c.do(ann, "watch").View.Standings[0].Nick, bob.nick())
		want(t, "the log", c.log(), "hurry pause resume pause-game add-time resume-game rule rule")
	})
}

func TestOfficialEventMovesTheTournamentRating(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1, func(e *contests.Event) { e.Slot = 1 })
		c.do(c.organiser, "hurry")
		c.playRound()
		winner, err := ranking.Standings(t.Context(), w.store, c.players[0].account.ID)
		w.check(err)
		want(t, "the tournament and overall ratings", [2]int{winner["tournament"].Rating, winner["overall"].Rating}, [2]int{1216, 0})
	})
}

func TestPlayersCanShutOutTheChatWhileTheyPlay(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1)
		ann, bob := c.players[0], c.players[1]
		c.do(c.organiser, "hurry")
		c.do(ann, "watch")
		c.do(bob, "watch", "quiet", true)
		c.do(c.organiser, "say", "text", "before")
		c.pressStart()
		c.do(bob, "watch", "quiet", true)
		c.do(c.organiser, "say", "text", "try h8")
		want(t, "what the one heard", ann.heard("event-chat"), "before|try h8")
		want(t, "what the other heard", bob.heard("event-chat"), "before")
	})
}

func TestSignUpInAdvanceWaitsForAFreeTable(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(0, 2, func(e *contests.Event) { e.Starts = time.Now().Add(10*time.Minute + 8*time.Second) })
		for _, nick := range []string{"ann", "bob", "busy"} {
			p := w.member(nick)
			c.players = append(c.players, p)
			w.check(contests.ChangeTournament(t.Context(), w.store, c.id, func(stored *contests.Tournament) error {
				return tourney.Tournament{Tournament: stored}.Enter(users.Person{ID: p.account.ID, Kind: users.Member}, time.Now())
			}))
		}
		busy := c.players[2]
		for range 4 {
			busy.open(friendlyGomoku)
		}
		busy.refused(tourney.NoSuchEvent, "event.watch", "event", c.id)
		w.pass(15 * time.Second)
		want(t, "the notices on opening", len(busy.notices("event-you")), 1)
		want(t, "crowded", c.you(busy).Crowded, true)
		c.do(c.organiser, "hurry")
		want(t, "the pairings", c.outcomes(), `""`)
	})
}

func TestByeScoresOnlyOnceItsPlayerHasCome(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(3, 2)
		c.players[2].close()
		c.do(c.organiser, "hurry")
		want(t, "the outcomes", c.outcomes(), `"" "-/-"`)
		want(t, "the latecomer's bye", c.you(c.players[2].connect()).Bye, true)
		want(t, "the stored outcomes", c.outcomes(), `"" "bye"`)
	})
}
