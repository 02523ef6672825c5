package plain

import (
	"slices"

	"github.com/herna-hall/herna/rules"
)

// The search of a move widens, in turns, up to so many threats and so many nodes.
const mostThreats, mostNodes = 6, 3_000_000

// Five solves gomoku or renju by threats. Package rules makes every move, and says who has won and what is a foul.
type Five struct {
	*grid
	game         *rules.Game
	known        map[question]bool
	placed       [2][4]uint64
	lately       [3][cells]int // when a move last won, by colour
	nodes, limit int
}

type question struct {
	placed  [2][4]uint64
	next    rules.Colour
	threats int
}

// NewFive sets up the position after some moves.
func NewFive(variant rules.Variant, moves []string) (*Five, error) {
	g, err := rules.New(variant, rules.NoOpening)
	if err != nil {
		return nil, err
	}
	f := &Five{grid: newGrid(variant), game: g, known: map[question]bool{}}
	for _, move := range moves {
		action, err := rules.ParseAction(move, size)
		if err == nil {
			err = g.Clone().Apply(action)
		}
		if err != nil {
			return nil, err
		}
		if action.Kind == rules.Pass {
			f.play(pass)
		} else {
			f.play(action.At.Y*size + action.At.X)
		}
	}
	return f, nil
}

// Results lists every legal move, and tries to decide those that are wanted.
func (f *Five) Results(wanted func(move string) bool) (results []Result) {
	for _, move := range f.legal() {
		r, before := Result{Move: actionOf(move).String()}, f.nodes
		if wanted(r.Move) {
			undo := f.play(move)
			r.Shown = f.decide(f.game.Prompt().Colour.Other())
			undo()
		}
		r.Nodes = f.nodes - before
		results = append(results, r)
	}
	return results
}

// WinsByFours searches all the mover's fours to the end.
func (f *Five) WinsByFours() bool {
	f.limit = 1 << 60
	return f.wins(0, false)
}

func (f *Five) decide(mover rules.Colour) string {
	if outcome := f.game.Outcome(); outcome.Over {
		return map[rules.Colour]string{mover: "win", mover.Other(): "loss", rules.None: "draw"}[outcome.Winner]
	}
	for nodes := 1000; nodes <= mostNodes; nodes *= 7 {
		for threats := range mostThreats + 1 {
			if f.limit = f.nodes + nodes; f.wins(threats, false) {
				return "loss"
			}
			if f.limit = f.nodes + nodes; f.loses(threats) {
				return "win"
			}
		}
	}
	return ""
}

func actionOf(move int) rules.Action {
	if move == pass {
		return rules.Action{Kind: rules.Pass}
	}
	return rules.Action{Kind: rules.Place, At: pointOf(move)}
}

// legal begins with the pass or a corner, which soon shows whether anything is threatened.
func (f *Five) legal() (moves []int) {
	if f.game.Variant() == rules.Renju {
		moves = append(moves, pass)
	}
	for cell := range cells {
		if f.stones[cell] == rules.None {
			moves = append(moves, cell)
		}
	}
	return moves
}

func (f *Five) play(move int) (undo func()) {
	c, placed := f.game.Prompt().Colour, f.placed
	if err := f.game.Apply(actionOf(move)); err != nil {
		panic(err)
	}
	if f.nodes++; move != pass {
		f.set(move, c)
		f.placed[c-rules.Black][move/64] |= 1 << (move % 64)
	}
	return func() {
		f.game.Undo()
		if f.placed = placed; move != pass {
			f.set(move, rules.None)
		}
	}
}

// byLately puts first the moves that have won for c, the latest foremost.
func (f *Five) byLately(moves []int, c rules.Colour) {
	slices.SortStableFunc(moves, func(a, b int) int { return f.lately[c][b] - f.lately[c][a] })
}
