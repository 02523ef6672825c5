package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

func TestTheComputerDoesNotAdviseOnACopyOfARatedGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		guest := w.guest()
		state := guest.challenge(untimedGomoku, 1, "black")
		for at := range strings.FieldsSeq("a1 o15 a15 o1") {
			state = guest.playComputer(state.Table, at)
		}
		rated := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		rated.act(strings.Join(state.Moves, " "))
		guest.refused(wire.NotAllowed, "hint", "table", state.Table)

		free := "a8"
		if strings.Contains(strings.Join(state.Moves, " "), free) {
			free = "o8"
		}
		rated.act(free)
		want(t, "moves while the rated game stands there", len(guest.playComputer(state.Table, free).Moves), 9)
		rated.first.must("resign", "table", rated.table)
		w.pass(askAgain + time.Second)
		want(t, "moves after it", len(guest.state(state.Table).Moves), 10)
	})
}

func TestTwentyQuickResignationsRaiseNobody(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, twin := w.member("ann"), w.member("twin")
		for i := range 20 {
			m := w.play(ann, twin, ratedGomoku)
			m.act("h8 i9")
			twin.must("resign", "table", m.table)
			w.pass(time.Second)
			want(t, "the table says that points are held", twin.view(m.table).PointsHeld, i >= 2)
			want(t, "it shows new ratings", len(m.state().Ratings) > 0, i < 2)
			ann.must("leave", "table", m.table)
			twin.must("leave", "table", m.table)
		}
		want(t, "the rating", ann.rating(), 0)
	})
}

func TestAHiddenWindowIsKeptWithTheMoveOfARatedGameAlone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		for _, settings := range []wire.Settings{friendlyGomoku, ratedGomoku} {
			m := w.play(ann, bob, settings)
			m.first.must("move", "table", m.table, "step", m.state().Step, "at", "h8", "hidden", true)
			m.act("i9")
			want(t, "the running game's mark", m.stored().Actions[0].Hidden, settings.Rated)
			ann.must("resign", "table", m.table)
			lines := m.stored().Actions
			want(t, "the finished game's marks", [2]bool{lines[0].Hidden, lines[1].Hidden}, [2]bool{settings.Rated, false})
			want(t, "the move", lines[0].Text, "h8")
		}
	})
}

func TestADisqualificationReachesALiveTournament(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(4, 2, func(e *contests.Event) { e.Break = 10 })
		w.pass(time.Until(c.stored().Starts) + time.Second)
		c.pressStart()
		first := c.stored().Pairings[0]
		var cheat, victim *tab
		for _, p := range c.players {
			if id := p.account.ID; id == first.Players[0] {
				cheat = p
			} else if id == first.Players[1] {
				victim = p
			}
		}
		(&match{w, c.you(cheat).Table, cheat, victim}).act("h8 a1 i8 a2 j8 a3 k8 a4 l8")
		w.pass(time.Second)
		want(t, "the victim's rating", victim.rating(), 1184)

		w.kill() // a referee that is down is reminded
		w.check(moderation.Disqualify(t.Context(), w.store, users.Account{}, cheat.account.ID, time.Time{}, "An engine."))
		w.check(fairplay.Settle(t.Context(), w.store))
		want(t, "the victim's rating", victim.rating(), 0)
		w.start()
		for range 2 {
			w.check(fairplay.Settle(t.Context(), w.store))
			w.pass(time.Second)
		}
		want(t, "the outcomes", c.outcomes(), `"-/+" ""`)
		want(t, "the log", strings.HasSuffix(c.log(), "rule disqualified"), true)
		d, err := moderation.DisqualificationOf(t.Context(), w.store, cheat.account.ID)
		w.check(err)
		want(t, "settled", d.Settled, true)
	})
}
