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
)

// White passes after h1, and b7 ends the game.
const untilPass = "c4 e3 f2 c6 e6 f3 g3 b3 a2 g2 h1"

func ratedReversi(opening string) wire.Settings {
	return wire.Settings{Spec: game.Spec{Game: "reversi", Opening: opening}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true}
}

func TestReversiIsCountedAndRatedApart(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), ratedReversi("none"))
		m.act(untilPass)
		want(t, "the turn after the pass", m.state().Turn, m.first.nick())
		m.act("b7")
		seen := m.second.view(m.table)
		want(t, "the end", fmt.Sprint(seen.End, " ", seen.Result, seen.Score, seen.Discs, seen.Moves[10:]), "count black[64 0] [16 0] [h1 pass b7]")
		want(t, "overall ratings", m.first.rating()+m.second.rating(), 0)
		w.pass(5 * time.Second)
		rows := decode[wire.Page[wire.PlayerRow]](m.first.must("players", "sort", "reversi")).Rows
		want(t, "the lobby", fmt.Sprint(rows[0].Nick, rows[0].Ladders, rows[1].Ladders), m.first.nick()+"map[reversi:1216] map[reversi:1184]")
	})
}

func TestADealtOpeningIsNoMoveOfThePlayers(t *testing.T) {
	for _, end := range []string{"abort", "resign"} {
		inWorld(t, func(t *testing.T, w *world) {
			m := w.play(w.member("ann"), w.member("bob"), ratedReversi("balanced"))
			w.pass(time.Second)
			dealt := m.state()
			want(t, "moves and those dealt", fmt.Sprint(len(dealt.Moves), dealt.Dealt, dealt.NoAbort), "8 8 false")
			m.decider().refused(wire.NotAllowed, "propose", "table", m.table, "kind", "takeback")
			m.decider().must(end, "table", m.table)
			stored := m.stored()
			want(t, "rated", stored.Rated, false)
			want(t, "the log's first line", stored.Actions[0].Player, game.Hall)
			want(t, "its action", stored.Actions[0].Text, "deal:"+strings.Join(dealt.Moves, ""))
			var played bool
			w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT played FROM stats_games`).Scan(&played))
			want(t, "played", played, false)
		})
	}
}

func TestReversiIsPlayedInChat(t *testing.T) {
	inChat(t, func(_ *testing.T, c *chatting) {
		c.begin("a", playing("reversi", "none"))
		c.pass(time.Second)
		c.hears(janasJID, "   a b c d e f g h\n 1 .", " 4 . . . O X . . .\n 5 . . . X O", "Discs: X 2, O 2.", "`1 d3` / `1 c4` / `1 f5` / `1 e6`")
		for i, move := range strings.Fields(untilPass)[:10] {
			c.elsewhere([]*user{c.jana, c.karel}[i%2], "a", move)
		}
		c.pass(time.Second)
		c.types("h1", " 1 . . . . . . .(X)", "White has no move and passes.", "Your move.")
		c.types("b7", "You win. Final count 64–0.")
	})
}

func TestAnOpeningIsDealtByDaysWithNobodyThere(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		c.begin("a", playing("reversi", "balanced"))
		c.pass(5 * time.Second)
		c.types("board 1", "Your move.")
		want(t, "actions", len(c.game("a").Actions), 1)
	})
}

func TestDiscsBreakTies(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(5, 1, func(e *contests.Event) { e.Spec, e.TieBreaks = ratedReversi("none").Spec, "discs" })
		w.pass(25 * time.Second)
		c.pressStart()
		var matches []*match
		for _, p := range c.players {
			if table := c.you(p).Table; table != 0 && p.state(table).Turn == p.nick() {
				m := &match{w: w, table: table, first: p}
				for _, other := range c.players {
					if other != p && c.you(other).Table == table {
						m.second = other
					}
				}
				matches = append(matches, m)
			}
		}
		matches[0].first.must("resign", "table", matches[0].table)
		for m := matches[1]; m.state().End == ""; {
			m.act(m.state().Prompt.Only[0])
		}
		score := matches[1].state().Score
		w.pass(time.Second)
		stored, got := c.stored(), ""
		for _, s := range (tourney.Tournament{Tournament: stored}).Standings() {
			got += fmt.Sprint(s.Place, s.TieBreaks)
		}
		want(t, "places and discs", got, fmt.Sprintf("1 [64]2 [%g]3 [32]4 [%g]5 [0]", max(score[0], score[1]), min(score[0], score[1])))
	})
}
