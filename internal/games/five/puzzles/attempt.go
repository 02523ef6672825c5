package puzzles

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
	"github.com/herna-hall/herna/internal/games/puzzle"
	"github.com/herna-hall/herna/rules"
)

// attempt follows the puzzle's Proof for as long as the solver does, and proves anything else anew.
// So a move is Wrong only with its refutation in hand.
type attempt struct {
	ctx    context.Context
	solver *proof.Solver
	puzzle game.Puzzle
	game   *rules.Game
	board  *board.Board
	// way is the best move and, as far as they are known, the replies and best moves after it.
	way     []string
	asked   int
	strayed bool // from the Proof
}

func (s Set) begin(ctx context.Context, solver *proof.Solver, p game.Puzzle) (puzzle.Attempt, error) {
	g, err := rules.New(s.variant, rules.NoOpening)
	if err != nil {
		return nil, err
	}
	a := &attempt{ctx: ctx, solver: solver, puzzle: p, game: g, board: board.New(engine.RuleOf(s.variant), g.Size()), way: strings.Fields(p.Proof)}
	if len(a.way)%2 == 0 {
		return nil, fmt.Errorf("puzzle %s has no answer", p.ID)
	}
	for _, move := range p.Moves {
		if err := a.replay(move); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// rule has package rules carry a move out. The board is not yet told.
func (a *attempt) rule(move string) (board.Point, error) {
	action, err := rules.ParseAction(move, a.game.Size())
	if err == nil {
		err = a.game.Apply(action)
	}
	if broken, refused := errors.AsType[*rules.Error](err); refused {
		return board.Pass, game.Illegal(broken.Code)
	}
	return engine.PointOf(action), err
}

// replay makes a move that comes from the puzzle itself.
func (a *attempt) replay(move string) error {
	at, err := a.rule(move)
	if err != nil || a.game.Outcome().Over {
		return fmt.Errorf("puzzle %s is damaged at %.20q", a.puzzle.ID, move)
	}
	a.board.Play(at)
	return nil
}

func (a *attempt) Best() string { return a.way[0] }

func (a *attempt) Answer(move string) (game.Judgement, error) {
	solver := a.game.Prompt().Colour
	at, err := a.rule(move)
	if err != nil {
		return game.Judgement{}, err
	}
	a.asked++
	best := nameOf(at) == a.way[0]
	switch outcome := a.game.Outcome(); {
	case outcome.Winner == solver:
		return game.Judgement{Verdict: game.Solved, Shown: "win"}, nil
	case outcome.Winner == solver.Other():
		return game.Judgement{Verdict: game.Wrong, Shown: "loss"}, nil
	case outcome.Over:
		return game.Judgement{Verdict: game.Wrong, Shown: "draw"}, nil
	case best && a.puzzle.Goal == game.GoalHold:
		return game.Judgement{Verdict: game.Solved, Threat: namesOf(a.threat().Moves())}, nil
	case best && len(a.way) > 1:
		return a.goOn(at, a.way[1], a.way[2:])
	}
	f := a.study(at)
	if f.wins && !f.plain() && a.asked < mostAsked && (!best || a.strayed) {
		if next, ok := a.askAfter(f); ok {
			a.strayed = true
			return a.goOn(at, nameOf(f.line.Move), []string{nameOf(next.move)})
		}
	}
	switch {
	case f.wins || best:
		return game.Judgement{Verdict: game.Solved, Shown: "win", Rest: namesOf(f.line.Moves())}, nil
	case f.decided():
		return game.Judgement{Verdict: game.Wrong, Shown: "loss", Rest: namesOf(f.line.Moves())}, nil
	case at == board.Pass && a.puzzle.Goal == game.GoalWin: // a second pass draws
		return game.Judgement{Verdict: game.Wrong, Shown: "draw", Rest: []string{game.Pass}}, nil
	}
	return game.Judgement{Verdict: game.Unproven, Reply: namesOf(parry(a.solver, at))}, nil
}

// threat is the opponent's quickest win by fours, if the solver lets go.
func (a *attempt) threat() *proof.Line {
	a.solver.Begin(a.ctx, a.board)
	line, _ := danger(a.solver, 0, polishNodes)
	return polish(a.solver, finding{move: board.Pass, line: line}).line
}

func (a *attempt) askAfter(f finding) (next finding, ok bool) {
	a.board.Play(f.move)
	a.board.Play(f.line.Move)
	defer a.board.Undo()
	defer a.board.Undo()
	return ask(a.solver, a.puzzle.Partial)
}

func (a *attempt) goOn(move board.Point, reply string, way []string) (game.Judgement, error) {
	a.board.Play(move)
	a.way = way
	return game.Judgement{Verdict: game.Right, Shown: "win", Reply: []string{reply}}, a.replay(reply)
}

// study weighs a move with ever more nodes. Its maker had proofs of other moves to go by, so it may need more than that one had.
func (a *attempt) study(move board.Point) (f finding) {
	a.solver.Begin(a.ctx, a.board)
	danger(a.solver, mostThreats, moveNodes) // most moves lose to the same line, which is then tried first
	most := 16 * moveNodes
	if a.puzzle.Partial {
		most = 4 * moveNodes
	}
	for nodes := moveNodes; nodes <= most && !f.decided(); nodes *= 4 {
		f = weigh(a.solver, move, mostThreats, nodes)
	}
	return polish(a.solver, f)
}
