package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Each script is "who:action …", with 1 for the opener; black holds Black at the end.
type openingScript struct {
	game, opening, script string
	black                 int
}

const (
	threeStones = "1:h8 1:h9 1:j10"
	fiveOffers  = "P:offer:a1 P:offer:a2 P:offer:a3 P:offer:a4 P:offer:a5"
	tenOffers   = fiveOffers + " P:offer:a6 P:offer:a7 P:offer:a8 P:offer:a9 P:offer:a10"
)

func openingScripts() []openingScript {
	scripts := []openingScript{
		{"gomoku", "none", "1:a1 2:a2", 1},
		{"gomoku", "pro", "1:h8 2:h9 1:h11 2:a1", 1},
		{"pente", "none", "1:j10 2:j11 1:k10", 1},
		{"pente", "tournament", "1:j10 2:j11 1:m10 2:a1", 1},
	}
	for _, s := range [][2]string{{"gomoku", "swap"}, {"freestyle", "swap2"}, {"renju", "swap2"}} {
		scripts = append(scripts,
			openingScript{s[0], s[1], threeStones + " 2:choose:white 2:a1 1:a2", 1},
			openingScript{s[0], s[1], threeStones + " 2:choose:black 1:a1 2:a2", 2})
		if s[1] == "swap2" {
			added := threeStones + " 2:choose:add-two 2:a1 2:a2"
			scripts = append(scripts,
				openingScript{s[0], s[1], added + " 1:choose:black 2:a3 1:a4", 1},
				openingScript{s[0], s[1], added + " 1:choose:white 1:a3 2:a4", 2})
		}
	}
	for _, s := range []openingScript{
		{"", "rif", threeStones + " 2:choose:white 2:g8 1:offer:a1 1:offer:a2 2:pick:a2 2:b1", 1},
		{"", "rif", threeStones + " 2:choose:black 1:g8 2:offer:a1 2:offer:a2 1:pick:a1 1:b1", 2},
		{"", "yamaguchi", threeStones + " 1:declare:1 2:choose:white 2:g8 1:offer:a1 2:pick:a1 2:b1", 1},
		{"", "yamaguchi", threeStones + " 1:declare:2 2:choose:black 1:g8 2:offer:a1 2:offer:a2 1:pick:a1 1:b1", 2},
	} {
		s.game = "renju"
		scripts = append(scripts, s)
	}
	for _, opening := range []string{"soosorv-4", "soosorv-8"} {
		scripts = append(scripts,
			openingScript{"renju", opening, threeStones + " 2:choose:white 2:g8 2:declare:1 1:choose:black 1:offer:a1 2:pick:a1 2:b1", 1},
			openingScript{"renju", opening, threeStones + " 2:choose:white 2:g8 2:declare:1 1:choose:white 2:offer:a1 1:pick:a1 1:b1", 2},
			openingScript{"renju", opening, threeStones + " 2:choose:black 1:g8 1:declare:1 2:choose:black 2:offer:a1 1:pick:a1 1:b1", 2},
			openingScript{"renju", opening, threeStones + " 2:choose:black 1:g8 1:declare:1 2:choose:white 1:offer:a1 2:pick:a1 2:b1", 1})
	}
	for opening, offers := range map[string]string{"taraguchi-5": fiveOffers, "taraguchi-10": tenOffers} {
		kept := "1:h8 2:choose:white 2:h9 1:choose:black 1:j10 2:choose:white 2:g8 "
		swapped := "1:h8 2:choose:black 1:h9 2:choose:white 1:j10 2:choose:black 1:g8 "
		scripts = append(scripts,
			openingScript{"renju", opening, kept + "1:choose:black 1:f6 2:choose:white 2:b1", 1},
			openingScript{"renju", opening, kept + "1:choose:black 1:f6 2:choose:black 1:b1", 2},
			openingScript{"renju", opening, kept + "1:choose:white 2:f6 1:choose:white 1:b1", 2},
			openingScript{"renju", opening, kept + "1:choose:white 2:f6 1:choose:black 2:b1", 1},
			openingScript{"renju", opening, kept + "1:choose:offer " + strings.ReplaceAll(offers, "P", "1") + " 2:pick:a3 2:b1", 1},
			openingScript{"renju", opening, swapped + "2:choose:offer " + strings.ReplaceAll(offers, "P", "2") + " 1:pick:a3 1:b1", 2})
	}
	return scripts
}

func (s openingScript) begin(w *world, minutes, increment int) *match {
	w.serial++
	one, other := w.member(fmt.Sprint("one", w.serial)), w.member(fmt.Sprint("other", w.serial))
	return w.play(one, other, wire.Settings{Spec: game.Spec{Game: s.game, Opening: s.opening}, TimeControl: game.TimeControl{Minutes: minutes, Increment: increment}, Rated: true})
}

func (m *match) by(who string) (decider, other *tab) {
	if who == "1" {
		return m.first, m.second
	}
	return m.second, m.first
}

func TestEveryOpeningRunsTheDecidersClockAndPaysTheRightAccount(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for _, s := range openingScripts() {
			m := s.begin(w, 5, 10)
			for word := range strings.FieldsSeq(s.script) {
				who, action, _ := strings.Cut(word, ":")
				decider, other := m.by(who)
				name := fmt.Sprintf("%s %q at %s", s.opening, s.script, word)
				want(t, name+": turn", m.state().Turn, decider.nick())
				mine, theirs := m.clock(decider), m.clock(other)
				w.pass(time.Second)
				wantNear(t, name+": the waiting clock", m.clock(other), theirs, 0)
				m.act(action)
				if m.state().Turn != decider.nick() {
					mine += 10 * time.Second // one increment for a whole turn
				}
				wantNear(t, name+": the decider's clock", m.clock(decider), mine-time.Second, 300*time.Millisecond)
			}
			black, white := m.by(fmt.Sprint(s.black))
			want(t, s.script+": Black", m.state().Black, black.nick())
			white.must("resign", "table", m.table)
			want(t, s.script+": result", m.stored().Result, "black")
			want(t, s.script+": ratings", [2]int{black.rating(), white.rating()}, [2]int{1216, 1184})
			m.first.close()
			m.second.close()
		}
	})
}

func TestWhoeverMustDecideLosesOnTimeAtEveryStepOfEveryOpening(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		losers := map[*match]string{}
		tried := map[string]bool{}
		for _, s := range openingScripts() {
			words := strings.Fields(s.script)
			for stop := range words {
				prefix := fmt.Sprint(s.game, s.opening, words[:stop])
				if tried[prefix] {
					continue
				}
				tried[prefix] = true
				m := s.begin(w, 1, 0)
				for _, word := range words[:stop] {
					player, _ := m.by(word[:1])
					_, err := player.act(m.table, player.view(m.table).Step, word[2:])
					w.check(err)
				}
				losers[m] = words[stop][:1]
			}
		}
		w.pass(62 * time.Second)
		for m, who := range losers {
			loser, winner := m.by(who)
			state := m.state()
			name := fmt.Sprint(state.Settings.Opening, state.Moves)
			want(t, name+": end", state.End, "time")
			want(t, name+": winner", map[string]string{"black": state.Black, "white": state.White}[state.Result], winner.nick())
			ratings := [2]int{1216, 1184}
			if len(state.Moves) == 0 {
				ratings = [2]int{}
			}
			want(t, name+": ratings", [2]int{winner.rating(), loser.rating()}, ratings)
		}
	})
}
