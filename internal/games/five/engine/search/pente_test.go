package search

import (
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

// referee plays on the engine's board and by package rules at once, and believes only the latter.
type referee struct {
	*testing.T
	board    *board.Board
	game     *rules.Game
	searcher *Searcher
	// ends counts how the proofs' lines ended, and broken the fives that a capture put off.
	ends   map[string]int
	broken int
}

func (r *referee) play(p board.Point) {
	if err := r.game.Apply(rules.Action{At: rules.Point{X: p.X(), Y: p.Y()}}); err != nil {
		r.Fatal(err)
	}
	r.board.Play(p)
}

func (r *referee) undo() { r.game.Undo(); r.board.Undo() }

func (r *referee) prove() (Result, bool) {
	return r.searcher.Prove(r.Context(), r.board, Limits{Depth: 5, Nodes: 5000})
}

// wins reports whether the mover wins within so many plies against every legal defence, playing the searcher's moves.
func (r *referee) wins(plies int) bool {
	found, _ := r.prove()
	r.play(found.Move)
	defer r.undo()
	if outcome := r.game.Outcome(); outcome.Over || plies == 1 {
		r.ends[outcome.End]++
		return outcome.Winner != rules.None
	}
	for _, p := range r.board.Empties(nil) {
		attacker := r.board.Turn().Other()
		hadFive, takes := r.board.Count(attacker, board.Five) > 0, r.board.Takes(r.board.Turn(), p) > 0
		if r.play(p); hadFive && takes && r.board.Count(attacker, board.Five) == 0 {
			r.broken++
		}
		held := r.game.Outcome().Over || !r.wins(plies-2)
		if r.undo(); held {
			return false
		}
	}
	return true
}

// Random games on a small board are full of pairs to capture.
func TestPenteProofsHoldAgainstEveryDefence(t *testing.T) {
	random, lengths := rand.New(rand.NewPCG(1, 1)), map[int]int{}
	r := referee{T: t, searcher: New(0), ends: map[string]int{}}
	for range 40 {
		var err error
		if r.game, err = rules.NewFrom(rules.Setup{Variant: rules.Pente, Size: 8, Black: []rules.Point{{X: 4, Y: 4}}, Next: rules.White}); err != nil {
			t.Fatal(err)
		}
		r.board = board.New(board.Pente, 8)
		r.board.Play(board.At(4, 4))
		for checked := 0; !r.game.Outcome().Over && checked < 2; {
			if found, proven := r.prove(); proven && found.Score < Win-1 && found.Score >= Win-5 {
				if checked, lengths[Win-found.Score] = checked+1, lengths[Win-found.Score]+1; !r.wins(Win - found.Score) {
					t.Fatalf("after %v there is no win in %d plies", r.game.Moves(), Win-found.Score)
				}
			}
			var captures board.Set
			r.board.Captures(r.board.Turn(), &captures)
			points := captures.Append(nil)
			if len(points) == 0 || random.IntN(2) == 0 {
				points = r.board.Candidates(nil)
			}
			r.play(points[random.IntN(len(points))])
		}
	}
	if lengths[3] == 0 || lengths[5] == 0 || r.ends[rules.EndFive] == 0 || r.ends[rules.EndCaptures] == 0 || r.broken == 0 {
		t.Errorf("some kind of proof did not come up: lengths %v, ends %v, %d fours broken", lengths, r.ends, r.broken)
	}
}
