package referee

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestARepeatedActionSucceedsAndAnyOtherOldStepIsRefused(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		step := m.state().Step
		m.second.refused(wire.NotYourTurn, "move", "table", m.table, "step", step, "at", "h8")
		m.first.refused(wire.IllegalMove, "move", "table", m.table, "step", step, "at", "p1")
		m.first.refused(wire.IllegalMove, "move", "table", m.table, "step", step, "at", "pass")
		m.act("h8 a1 i8 a2 j8 a3 k8 a4 l8")
		over := m.state()
		want(t, "the end", fmt.Sprint(over.End, over.Result, over.Line), "fiveblack[h8 i8 j8 k8 l8]")

		w.kill()
		w.start()
		m.first, m.second = m.first.connect(), m.second.connect()
		m.first.must("move", "table", m.table, "step", step, "at", "h8")
		m.first.must("move", "table", m.table, "step", over.Step-1, "at", "l8")
		m.first.must("start", "table", m.table, "step", step)
		m.second.refused(wire.StaleStep, "move", "table", m.table, "step", step, "at", "h8")
		m.first.refused(wire.StaleStep, "move", "table", m.table, "step", step, "at", "h9")
		after := m.state()
		want(t, "the table", fmt.Sprint(after.Step, after.Moves, after.End, after.Seats[0].Ready, after.Seats[1].Ready),
			fmt.Sprint(over.Step, over.Moves, "five", false, false))
		want(t, "rating", m.first.rating(), 1216)
	})
}

func TestTheSenderGetsItsEventOnlyInTheAnswer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		otherTab := m.first.connect()
		otherTab.state(m.table)
		before := len(m.first.messages)
		event, err := m.first.act(m.table, m.state().Step, "h8")
		w.check(err)
		want(t, "messages to the sender", len(m.first.messages), before)
		want(t, "the other tab's event", string(otherTab.messages[len(otherTab.messages)-1]), string(event))
		if len(event) > 90 {
			t.Errorf("a move's event is larger than link.Load.Games reckons: %s", event)
		}
	})
}

func TestLeavingARatedGameResignsIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.act("h8")
		m.second.refused(wire.NotAllowed, "abort", "table", m.table)
		m.second.must("leave", "table", m.table)
		view := m.first.view(m.table)
		want(t, "the end", view.End+" "+view.Result, "resign black")
		want(t, "changes shown", len(view.Ratings), 2)
		want(t, "the winner's seat", view.Seats[view.BlackSeat].Rating, 1216)
	})
}

func TestAnAbortedGameIsUnrated(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		m.second.must("abort", "table", m.table)
		want(t, "the end", m.stored().End+m.stored().Result, "abort")
		want(t, "ratings", m.first.rating()+m.second.rating(), 0)
	})
}

func TestFourGamesEndingTogetherAllCount(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		var matches []*match
		for i := range 4 {
			matches = append(matches, w.play(ann, w.member(fmt.Sprint("rival", i)), ratedGomoku))
		}
		for _, m := range matches {
			m.act("h8")
		}
		for _, m := range matches {
			w.server.request(ann, wire.Encode(wire.Command{Op: "resign", Table: m.table}))
		}
		w.pass(time.Second)
		want(t, "rating", ann.rating(), 1200-16-15-15-14)
		want(t, "the rating shown", ann.connect().welcome.Ratings["overall"], 1140)
	})
}

func TestRenjuFoulsLoseOrAreRefused(t *testing.T) {
	const beforeFoul = "h8 a1 i8 a3 j9 a5 j10 a7"
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.guest(), w.guest(), wire.Settings{Spec: game.Spec{Game: "renju"}, TimeControl: game.TimeControl{Minutes: 5}})
		m.act(beforeFoul + " j8")
		state := m.state()
		want(t, "the end", fmt.Sprint(state.End, state.Result, state.Foul.Kind, len(state.Foul.Lines)), "foulwhitedouble-three2")

		m = w.play(w.guest(), w.guest(), wire.Settings{Spec: game.Spec{Game: "renju"}, TimeControl: game.TimeControl{Minutes: 5}, ShowFouls: true})
		m.act(beforeFoul)
		want(t, "forbidden", fmt.Sprint(m.state().Forbidden), "[j8]")
		_, err := m.first.act(m.table, m.state().Step, "j8")
		want(t, "refusal", err.Error(), "illegal-move: forbidden")
		m.act("pass pass")
		want(t, "the end", m.state().End+" "+m.state().Result, "passes draw")
	})
}

func TestATakeBackRestoresTurnClocksAndCaptures(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: game.Spec{Game: "pente"}, TimeControl: game.TimeControl{Minutes: 5, Increment: 5}})
		m.first.refused(wire.NotAllowed, "propose", "table", m.table, "kind", "takeback")
		m.act("j10 j11 a1 j12")
		black, white := m.clock(m.first), m.clock(m.second)
		w.pass(30 * time.Second)
		m.act("j13")
		w.pass(20 * time.Second)
		m.act("b2")
		m.first.must("propose", "table", m.table, "kind", "time")
		m.second.must("answer", "table", m.table, "kind", "time", "answer", "yes")
		step := m.state().Step

		m.first.must("propose", "table", m.table, "kind", "takeback")
		m.first.refused(wire.NotAllowed, "answer", "table", m.table, "kind", "takeback", "answer", "yes")
		m.second.refused(wire.NotAllowed, "answer", "table", m.table, "kind", "draw", "answer", "yes")
		m.second.must("answer", "table", m.table, "kind", "takeback", "answer", "yes")

		for _, restart := range []bool{false, true} {
			if restart {
				w.kill()
				w.start()
				m.first, m.second = m.first.connect(), m.second.connect()
				m.second.state(m.table)
			}
			view := m.second.view(m.table)
			want(t, "the position", fmt.Sprint(view.Moves, view.Taken, view.Pairs, view.Step), fmt.Sprint("[j10 j11 a1 j12] [] [] ", step+1))
			want(t, "turn", view.Turn, m.first.nick())
			wantNear(t, "Black's clock", m.clock(m.first), black+2*time.Minute, time.Second)
			wantNear(t, "White's clock", m.clock(m.second), white+2*time.Minute, 0)
		}
	})
}

func TestProposalsAreAnsweredIgnoredOrLapse(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		settings := ratedGomoku
		settings.NoTakebacks = true
		m := w.play(w.member("ann"), w.member("bob"), settings)
		m.act("h8")
		m.first.refused(wire.NotAllowed, "propose", "table", m.table, "kind", "takeback")
		m.first.must("propose", "table", m.table, "kind", "draw")
		m.act("a1")
		want(t, "the proposal after the addressee's move", m.state().Proposal, nil)

		m.first.must("propose", "table", m.table, "kind", "draw")
		m.second.must("answer", "table", m.table, "kind", "draw", "answer", "ignore")
		m.first.refused(wire.Declined, "propose", "table", m.table, "kind", "draw")
		m.second.must("propose", "table", m.table, "kind", "draw")
		m.first.must("answer", "table", m.table, "kind", "draw", "answer", "yes")
		want(t, "the end", m.stored().End+" "+m.stored().Result, "agreement draw")
		want(t, "rating", m.first.rating(), 1200)
	})
}

func TestALateMoveLosesOnTime(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: game.Spec{Game: "gomoku"}, TimeControl: game.TimeControl{Minutes: 1}})
		m.act("h8")
		step := m.state().Step
		w.pass(m.clock(m.second) - 15*time.Millisecond) // reading the clock took 20 ms
		if _, err := m.second.act(m.table, step, "a1"); !errors.Is(err, wire.OutOfTime) && !errors.Is(err, wire.StaleStep) {
			t.Fatalf("a late move gave %v", err)
		}
		w.pass(300 * time.Millisecond)
		g := m.stored()
		want(t, "the end", g.End+" "+g.Result+" "+strings.Join(g.Moves, ""), "time black h8")
	})
}

// think plays moves in a pattern without a five, each after the same thought.
func (m *match) think(moves int, thought time.Duration) {
	step := m.state().Step
	for i := range moves {
		player := []*tab{m.first, m.second}[i%2]
		for player.view(m.table).Step != step {
			m.w.pass(time.Millisecond)
		}
		m.w.pass(thought)
		column := i%14 ^ (i / 28 % 2)
		m.w.server.request(player, wire.Encode(wire.Command{Op: "move", Table: m.table, Step: &step, At: fmt.Sprintf("%c%d", 'a'+column, 1+i/14)}))
		step++
	}
	m.w.pass(2 * time.Second)
	m.first.must("resign", "table", m.table)
}

func (m *match) spent(player int) (spent, credit time.Duration) {
	for _, action := range m.stored().Actions {
		if action.Player == game.Player(player) {
			spent, credit = spent+action.Spent, credit+action.Credit
		}
	}
	return spent, credit
}

func TestAtA300msRoundTripFortyMovesCostTheirThinkingTime(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		far, near := w.member("far"), w.member("near")
		w.server.with(func() { far.delay = 150 * time.Millisecond })
		m := w.play(far, near, wire.Settings{Spec: game.Spec{Game: "gomoku"}, TimeControl: game.TimeControl{Minutes: 1}})
		player := 0
		if m.second == far {
			player = 1
		}
		m.think(82, time.Second)
		first := m.stored().Actions[player].Spent // includes the test's own setting up
		spent, _ := m.spent(player)
		wantNear(t, "the time charged for 40 moves", spent-first, 40*time.Second, 50*time.Millisecond)
	})
}

func TestDelayingPingsGainsNoMoreThanTheQuota(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		liar, honest := w.member("liar"), w.member("honest")
		w.server.with(func() { liar.pingDelay = 5 * time.Second })
		m := w.play(liar, honest, ratedGomoku)
		w.pass(6 * time.Second)
		m.think(40, 4*time.Second)
		for player, tab := range []*tab{m.first, m.second} {
			_, credit := m.spent(player)
			// Five minutes earn 1 s a move, on top of 3 s at the start.
			if tab == liar && (credit < 15*time.Second || credit > 23*time.Second) || tab == honest && credit > 0 {
				t.Errorf("%s gained %v in 20 moves", tab.nick(), credit)
			}
		}
	})
}

func TestTimeInTheLinksQueueIsNotCharged(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		w.server.with(func() { w.server.writeDelay = 700 * time.Millisecond })
		m.think(10, time.Second)
		spent, _ := m.spent(1)
		wantNear(t, "the time charged for 5 moves", spent, 5*time.Second, 10*time.Millisecond)
	})
}

func TestTheAnswerToARepeatCannotPassForAMissedEvent(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
		behind := m.state()
		m.act("h8")
		answer, err := m.first.act(m.table, behind.Step, "h8")
		w.check(err)
		want(t, "applying it one event behind", behind.Apply(answer), wire.ErrGap)
		current := m.state()
		want(t, "applying it when up to date", current.Apply(answer), nil)
	})
}
