package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

var untimedGomoku = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}}

func (t *tab) challenge(s wire.Settings, level int, side string) wire.Table {
	t.w.t.Helper()
	return decode[wire.Table](t.must("computer", settingsFields(s, "level", level, "side", side)...))
}

// playComputer plays an action, and gives the table once the computer has had time to answer.
func (t *tab) playComputer(table int, action string) wire.Table {
	t.w.t.Helper()
	_, err := t.act(table, t.state(table).Step, action)
	t.w.check(err)
	t.w.pass(time.Second)
	return t.state(table)
}

func TestGuestLosesToTheComputerAndGetsARematch(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		guest := w.guest()
		state := guest.challenge(untimedGomoku, 4, "black")
		want(t, "the opponent", state.Seats[1].Player, wire.Player{Nick: "Computer-4", Kind: "computer"})
		want(t, "the number of clocks", len(state.Clocks), 0)
		for at := range strings.FieldsSeq("a1 o15 a15 o1 a8 o8 h1 h15 a4 o4 a12 o12") {
			if state.Status == "playing" && !strings.Contains(" "+strings.Join(state.Moves, " ")+" ", " "+at+" ") {
				state = guest.playComputer(state.Table, at)
			}
		}
		want(t, "the result", state.Result+" "+state.End, "white five")
		stored, err := played.Find(t.Context(), w.store, state.Code)
		w.check(err)
		want(t, "rated", stored.Rated, false)

		guest.must("start", "table", state.Table)
		w.pass(time.Second)
		want(t, "the rematch", strings.Join(guest.view(state.Table).Moves, " "), "h8")
		guest.must("leave", "table", state.Table)
		guest.refused(wire.NoSuchTable, "state", "table", state.Table)
	})
}

func TestComputerGetsThroughAnOpeningWithOffers(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, mind := w.member("ann"), engine.New(0, 1)
		table := ann.challenge(wire.Settings{Spec: game.Spec{Game: "renju", Opening: "soosorv-8"}, TimeControl: game.TimeControl{Minutes: 1}}, 2, "white").Table
		for range 30 {
			w.pass(time.Second)
			state := ann.state(table)
			if len(state.Moves) >= 6 {
				return
			}
			if state.Turn == "ann" {
				stored, err := played.Find(t.Context(), w.store, state.Code)
				w.check(err)
				play, err := games.Replay(stored.Spec, stored.Actions...)
				w.check(err)
				ann.playComputer(table, mind.Decide(t.Context(), play.Position.(five.Position).Game, engine.Effort{Level: 2}).String())
			}
		}
		t.Fatalf("the opening is stuck at %+v", ann.state(table))
	})
}

func TestComputerGrantsTakebacksButNoEarlyDraw(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		table := ann.challenge(untimedGomoku, 1, "black").Table
		want(t, "moves after the reply", len(ann.playComputer(table, "h8").Moves), 2)
		ann.must("propose", "table", table, "kind", "takeback")
		want(t, "moves after the take-back", len(ann.view(table).Moves), 0)

		ann.must("move", "table", table, "step", ann.state(table).Step, "at", "c3")
		ann.must("propose", "table", table, "kind", "takeback") // while it is thinking
		w.pass(time.Second)
		want(t, "moves after a take-back in mid-thought", len(ann.view(table).Moves), 0)

		ann.must("propose", "table", table, "kind", "draw")
		state := ann.view(table)
		want(t, "the game goes on", state.Status == "playing" && state.Proposal == nil, true)
	})
}

func TestComputerWaitsForItsOpponentAfterACrash(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		table := ann.challenge(friendlyGomoku, 1, "black").Table
		ann.must("move", "table", table, "step", ann.state(table).Step, "at", "h8")
		w.kill()
		w.start()
		w.pass(time.Minute)
		ann = ann.connect()
		w.pass(time.Second)
		state := ann.state(table)
		want(t, "moves", len(state.Moves), 2)
		want(t, "the computer's absence", state.Seats[1].Away, 0)
		wantNear(t, "ann's clock", time.Duration(state.Clocks[0])*time.Millisecond, 5*time.Minute, 2*time.Second)
	})
}

func TestHintsAreOnlyForFriendlyPlayAgainstTheComputer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		table := ann.challenge(untimedGomoku, 1, "black").Table
		want(t, "the hint", decode[struct{ At string }](ann.must("hint", "table", table)).At, "h8")
		bob.must("join", "table", table)
		bob.refused(wire.NotSeated, "hint", "table", table)

		friendly := w.play(ann, bob, friendlyGomoku)
		friendly.first.refused(wire.NotAllowed, "hint", "table", friendly.table)

		rated := w.play(ann, bob, ratedGomoku)
		ann.refused(wire.NotAllowed, "hint", "table", table)
		ann.refused(wire.NotAllowed, "computer", settingsFields(untimedGomoku, "level", 6)...)
		ann.must("resign", "table", rated.table)
		ann.must("hint", "table", table)
	})
}

func TestComputerDoesNotReplyToSomeoneInARatedGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		table := ann.challenge(untimedGomoku, 1, "black").Table
		rated := w.play(ann, bob, ratedGomoku)
		want(t, "moves during the rated game", len(ann.playComputer(table, "h8").Moves), 1)
		ann.must("resign", "table", rated.table)
		w.pass(time.Second)
		want(t, "moves after it", len(ann.state(table).Moves), 2)
	})
}

func TestComputerDoesNotReplyToSomeoneInARatedGameInAnotherRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		table := ann.challenge(untimedGomoku, 1, "black").Table
		other, err := leases.Acquire(t.Context(), w.store, leases.Request{Room: "other", TTL: time.Hour})
		w.check(err)
		rated := []played.Game{storetest.Won("elsewhere", ann.account, bob.account)}
		_, err = other.Commit(t.Context(), &leases.Batch{Started: rated})
		w.check(err)
		want(t, "moves during the rated game", len(ann.playComputer(table, "h8").Moves), 1)
		_, err = other.Commit(t.Context(), &leases.Batch{Finished: rated})
		w.check(err)
		w.pass(askAgain + time.Second)
		want(t, "moves after it", len(ann.state(table).Moves), 2)
	})
}

func TestRefusedChallenges(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ann := w.member("ann")
		ann.refused(wire.BadRequest, "computer", settingsFields(ratedGomoku, "level", 1)...)
		ann.refused(wire.BadRequest, "computer", settingsFields(untimedGomoku, "level", 7)...)
		ann.refused(wire.BadRequest, "computer", settingsFields(untimedGomoku, "level", 1, "side", "red")...)
		for range maxTables {
			ann.challenge(untimedGomoku, 1, "black")
		}
		ann.refused(wire.TooManyTables, "computer", settingsFields(untimedGomoku, "level", 1)...)
	})
}
