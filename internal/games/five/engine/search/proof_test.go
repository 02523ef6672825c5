package search

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

var proofGames = flag.Int("games", 40, "how many random games of each rule have their proofs checked")

func actionOf(p board.Point) rules.Action {
	if p == board.Pass {
		return rules.Action{Kind: rules.Pass}
	}
	return rules.Action{At: rules.Point{X: p.X(), Y: p.Y()}}
}

// sceptic plays out a proof against every move that package rules allows, fouls and passes too.
type sceptic struct {
	*testing.T
	board    *board.Board
	game     *rules.Game
	searcher *Searcher
	won      map[uint64]bool
}

// after judges the position after a move. One that the rules refuse is no attack, and no defence.
func (s *sceptic) after(p board.Point, attacker rules.Colour, judge func() bool) bool {
	if s.game.Apply(actionOf(p)) != nil {
		return s.game.Prompt().Colour != attacker
	}
	defer s.game.Undo()
	if outcome := s.game.Outcome(); outcome.Over {
		return outcome.Winner == attacker
	}
	s.board.Play(p)
	defer s.board.Undo()
	return judge()
}

func (s *sceptic) winsBy(p board.Point) bool {
	attacker := s.game.Prompt().Colour
	return s.after(p, attacker, func() bool {
		for _, defence := range s.board.Empties([]board.Point{board.Pass}) {
			if !s.after(defence, attacker, s.wins) {
				return false
			}
		}
		return true
	})
}

func (s *sceptic) wins() bool {
	if hash := s.board.Hash(); !s.won[hash] {
		found, proven := s.searcher.Prove(s.Context(), s.board, Limits{Nodes: 1_000_000})
		s.won[hash] = proven && s.winsBy(found.Move)
	}
	return s.won[s.board.Hash()]
}

// wander makes a random move, unless that ends the game or leaves a win that is too plain.
func (s *sceptic) wander(random *rand.Rand) bool {
	moves := s.board.Empties([]board.Point{board.Pass})
	p, calm := moves[random.IntN(len(moves))], false
	s.after(p, rules.None, func() bool {
		calm = s.board.Count(s.board.Turn(), board.Five)+s.board.Count(s.board.Turn(), board.OpenFour) == 0
		return calm
	})
	if calm = calm && s.game.Apply(actionOf(p)) == nil; calm {
		s.board.Play(p)
	}
	return calm
}

// crowdedGames visits the positions of random games on small boards. Those
// fill up, which brings fouls, overlines, and sides that would rather not move.
func crowdedGames(t *testing.T, rule board.Rule, games int, visit func(*sceptic, *rand.Rand)) {
	variant := [...]rules.Variant{board.Exact: rules.Gomoku, board.Freestyle: rules.Freestyle, board.Renju: rules.Renju, board.Pente: rules.Pente}[rule]
	random, searcher := rand.New(rand.NewPCG(uint64(rule), 1)), New(0)
	for round := range games {
		size := 6 + round%4
		game, err := rules.NewFrom(rules.Setup{Variant: variant, Size: size, Black: []rules.Point{{X: 3, Y: 3}}, Next: rules.White})
		if err != nil {
			t.Fatal(err)
		}
		s := sceptic{T: t, board: board.New(rule, size), game: game, searcher: searcher, won: map[uint64]bool{}}
		s.board.Play(board.At(3, 3))
		for range 3 * size * size {
			if s.wander(random) {
				visit(&s, random)
			}
		}
	}
}

func (s *sceptic) fail(what string, move board.Point) {
	s.Fatalf("%s on %d lines, after %v: %v %s", s.game.Variant(), s.game.Size(), s.game.Moves(), actionOf(move), what)
}

func TestAProofHoldsWhereverItsSearchIsCut(t *testing.T) {
	for rule := board.Exact; rule <= board.Pente; rule++ {
		checked := 0
		crowdedGames(t, rule, *proofGames, func(s *sceptic, random *rand.Rand) {
			found, proven := s.searcher.Prove(t.Context(), s.board, Limits{Nodes: 1 + random.IntN(1000)})
			// The longer the proof, the fuller the board must be for every defence to be played.
			if plies, vacant := Win-found.Score, s.board.Vacant(); proven && (plies <= 5 && vacant < 45 || plies <= 7 && vacant < 25 || vacant < 16) {
				if checked++; !s.winsBy(found.Move) {
					s.fail("does not win", found.Move)
				}
			}
		})
		if t.Log(checked, "proofs"); checked == 0 {
			t.Errorf("rule %d had no proof", rule)
		}
	}
}

func TestASearchCutShortCallsNothingLostThatIsNot(t *testing.T) {
	for rule := board.Exact; rule <= board.Pente; rule++ {
		crowdedGames(t, rule, 8, func(s *sceptic, _ *rand.Rand) {
			for nodes := 2; nodes < 200; nodes += 1 + nodes/2 {
				if s.searcher.Forget(); s.searcher.Best(t.Context(), s.board, Limits{Nodes: nodes}).Score > -Winning {
					continue
				}
				if found := s.searcher.Best(t.Context(), s.board, Limits{Nodes: 100_000}); found.Score > -Winning {
					s.fail("holds", found.Move)
				}
				return
			}
		})
	}
}

func TestASearchCutShortLetsGoOfAMoveThatItHasRefuted(t *testing.T) {
	crowdedGames(t, board.Exact, 8, func(s *sceptic, _ *rand.Rand) {
		// The very last node may be the one that refutes, so a move gets two more.
		refuted := func(nodes int) board.Point {
			s.searcher.Forget()
			found := s.searcher.Best(t.Context(), s.board, Limits{Nodes: nodes})
			after, _ := s.board.HashAfter(found.Move)
			if known, score := s.searcher.table.probe(after, 1); found.Score > -Winning && known.bound&atLeast != 0 && score >= Winning {
				return found.Move
			}
			return board.Pass
		}
		for nodes := 4; nodes < 400; nodes += 1 + nodes/2 {
			if p := refuted(nodes); p != board.Pass && p == refuted(nodes+2) {
				s.fail("is played though refuted", p)
			}
		}
	})
}

func TestALineStopsBeforeABlockThatIsAFoul(t *testing.T) {
	// Black's h8 would be a double three, and White's g9 threatens five there.
	b := board.New(board.Renju, 15)
	for _, p := range [][2]int{{2, 12}, {3, 11}, {8, 7}, {4, 10}, {9, 7}, {5, 9}, {7, 6}, {0, 0}, {7, 5}} {
		b.Play(board.At(p[0], p[1]))
	}
	if line := New(0).Line(b, board.At(6, 8), 10); len(line) != 1 {
		t.Errorf("the line is %v", line)
	}
}
