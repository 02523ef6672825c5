package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

func TestASeekForReversiIsTakenAndDealt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		ann.must("seek", settingsFields(ratedReversi("balanced"))...)
		cyd.must("seek", settingsFields(ratedGomoku)...)
		row := cyd.wantSeeks("ann")[0]
		want(t, "the row's settings", row.Settings, ratedReversi("balanced"))
		bob.must("take", "code", row.Code)
		w.pass(time.Second)
		seen := ann.view(1)
		want(t, "the table", fmt.Sprint(seen.Status, len(seen.Moves), seen.Dealt), "playing8 8")
	})
}

func TestATakeBackCrossesAForcedPass(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		settings := ratedReversi("none")
		settings.Rated = false
		m := w.play(w.member("ann"), w.member("bob"), settings)
		takeBack := func(asker, other *tab) string {
			asker.must("propose", "table", m.table, "kind", "takeback")
			other.must("answer", "table", m.table, "kind", "takeback", "answer", "yes")
			seen := asker.view(m.table)
			want(t, "the turn", seen.Turn, asker.nick())
			return fmt.Sprint(seen.Moves[8:])
		}
		m.act(untilPass)
		want(t, "Black's move goes with its pass", takeBack(m.first, m.second), "[a2 g2]")
		m.act("h1")
		want(t, "White's last is a move, not the pass", takeBack(m.second, m.first), "[a2]")
		m.act("g2 h1 b7")
		want(t, "the end", fmt.Sprint(m.stored().End, m.second.view(m.table).Moves[9:]), "count[g2 h1 pass b7]")
	})
}

func TestADealtOpeningSurvivesTakeBacksAndDraws(t *testing.T) {
	for moves, rated := range []bool{false, true} {
		inWorld(t, func(t *testing.T, w *world) {
			m := w.play(w.member("ann"), w.member("bob"), ratedReversi("balanced"))
			w.pass(time.Second)
			if moves > 0 {
				m.act(m.state().Prompt.Only[0])
				m.second.refused(wire.NotAllowed, "abort", "table", m.table)
				m.second.refused(wire.NotAllowed, "propose", "table", m.table, "kind", "takeback")
			}
			m.first.must("propose", "table", m.table, "kind", "draw")
			m.second.must("answer", "table", m.table, "kind", "draw", "answer", "yes")
			stored := m.stored()
			want(t, "the draw", fmt.Sprint(stored.Result, stored.Rated, m.first.view(m.table).Score), fmt.Sprint("draw", rated, []int{}))
		})
	}
}

func TestConditionalMovesCrossAForcedPass(t *testing.T) {
	for line, wanted := range map[string]string{"g2 h1": "[g2 h1 pass] Jana turn", "g2 h1 b7": "[g2 h1 pass b7]  game.won"} {
		inCalendar(t, func(t *testing.T, c *calendar) {
			c.begin("g", playing("reversi", "none"))
			for i, move := range strings.Fields(untilPass)[:9] {
				c.dropIn([]*user{c.jana, c.karel}[i%2], "g", move)
			}
			jana := c.jana.connect()
			state := jana.visit("g")
			seen := decode[wire.Foresight](jana.must("foresee", "table", state.Table, "step", state.Step, "line", []string{"g2", "h1", "b7"}))
			want(t, "whose the moves are", fmt.Sprint(seen.Own), "[false true true]")
			jana.must("conditions", "table", state.Table, "step", state.Step, "lines", [][]string{strings.Fields(line)})
			jana.close()
			c.live(time.Hour)
			c.dropIn(c.karel, "g", "g2")
			state = c.karel.connect().visit("g")
			want(t, line, fmt.Sprint(state.Moves[9:], " ", state.Turn, " ", c.rung(c.jana, "g")), wanted)
			if state.End == "" {
				wantNear(t, "her time for the second move", c.left("g"), aDay, time.Minute)
			}
		})
	}
}

func TestDiscsBreakTiesByDays(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		plan, err := tourney.Complete(contests.Plan{
			Name: "Postal", Room: "main", Format: contests.RoundRobin, Rounds: 1, TieBreaks: "discs",
			Spec: ratedReversi("balanced").Spec, TimeControl: game.TimeControl{Days: 1},
		})
		c.check(err)
		p := &postal{calendar: c, umpire: c.signUp("Umpire")}
		p.id, err = contests.Create(t.Context(), c.store, contests.Event{Plan: plan, Organiser: p.umpire.account.ID, Starts: c.store.Now().Add(time.Minute)})
		c.check(err)
		for _, u := range []*user{c.jana, c.karel} {
			c.check(p.change(func(t tourney.Tournament, by tourney.Actor) error {
				return t.Enter(users.Person{ID: u.account.ID, Nick: u.nick(), Kind: users.Member}, by.Now)
			}))
		}
		c.live(3 * time.Minute)
		x, opener, other := p.between(c.jana, c.karel)
		m := &match{w: c.world, first: opener.connect(), second: other.connect()}
		m.table = m.first.visit(x.Game).Table
		for m.second.visit(x.Game); m.state().End == ""; c.pass(time.Second) {
			m.act(m.state().Prompt.Only[0])
		}
		score := m.state().Score
		c.live(2 * time.Minute)
		standings := p.tournament().Standings()
		want(t, "the discs", fmt.Sprint(standings[0].TieBreaks, standings[1].TieBreaks), fmt.Sprintf("[%g] [%g]", max(score[0], score[1]), min(score[0], score[1])))
	})
}

func TestAKnockoutOfReversiIsDecidedOnTheBoard(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1, asKnockout(1, 0), func(e *contests.Event) { e.Spec = ratedReversi("none").Spec })
		c.do(c.organiser, "hurry")
		c.pressStart()
		m := &match{w: w, table: c.you(c.players[0]).Table, first: c.players[0], second: c.players[1]}
		black := m.decider()
		m.act(untilPass + " b7")
		w.pass(time.Minute)
		want(t, "Black's place", c.you(black).Place, 1)
	})
}
