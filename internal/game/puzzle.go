package game

import (
	"context"
	"strconv"
)

// Puzzles are a game's problems. docs/puzzle-proofs.md says what is proven of them.
// Every answer follows from the arguments alone, and is the same each time.
type Puzzles interface {
	// Themes lists those that its puzzles can have.
	Themes() []Theme
	// Shipped unpacks the set that comes with the program, anew at each call.
	Shipped() ([]Puzzle, error)
	// Mine finds a few puzzles, or none, in a finished game, in short turns at the engines' processors.
	// It fails only if the context ends or a turn is refused, and can then be called again.
	Mine(ctx context.Context, final Position) ([]Puzzle, error)
	// Judge rules on the last of the solver's moves, which are given without the replies. It refuses
	// with an Illegal a move that breaks the rules, and with NotAsked one after a verdict other than Right.
	Judge(ctx context.Context, p Puzzle, tries []string) (Judgement, error)
	// Solve gives the best way through a puzzle that begins with these tries, which are none or all Right.
	Solve(ctx context.Context, p Puzzle, tries []string) (Solution, error)
}

// Puzzle is a position with a task for the side to move, who is the solver.
type Puzzle struct {
	// ID is PuzzleID's, so a position that is found again, turned or mirrored, has the same.
	ID string
	// Moves lead to it from the start of a game with no opening rule. Forced passes are written.
	// Those of a mined puzzle are the first moves of its game.
	Moves []string
	Theme Theme
	Goal  Goal
	// Rating is a first guess, from about 700 to 2500.
	Rating int
	// Proof is the game's own note of the answers, in at most MaxProof bytes of ASCII. Keep it, and never show it.
	Proof string
	// Partial says that some moves may get the verdict Unproven.
	Partial bool
	// Missed says of a mined puzzle that its game went on with a move that is not proven to reach the goal.
	Missed bool
}

// The limits of a puzzle's Proof, and of the moves that a solver is asked for.
const (
	MaxProof = 4000
	MaxTries = 32
)

// PuzzleID names the puzzle of a game's position, in at most 13 lower-case letters and digits after the game's name and a hyphen.
func PuzzleID(game string, p Position) string { return game + "-" + strconv.FormatUint(p.Key(), 36) }

// Theme is the kind of a puzzle.
type Theme string

// The themes.
const (
	ThemeFours   Theme = "fours"   // a win by continuous fours
	ThemeThreats Theme = "threats" // a win that needs more than fours
	ThemeFoul    Theme = "foul"    // a win by trapping Black on a forbidden point
	ThemeDefence Theme = "defence" // the only move that does not lose
	ThemeEndgame Theme = "endgame" // a win in a game that is played out and counted
	// ThemeAttack is a long win by threats, asked move by move. Such a puzzle is always Partial.
	ThemeAttack Theme = "attack"
)

// Goal is the task that the solver is set.
type Goal string

// The goals.
const (
	GoalWin  Goal = "win"  // in any way, however slow
	GoalDraw Goal = "draw" // which is the most that can be had
	// GoalHold asks for the one move that is not proven to lose. It is not proven to save the game.
	GoalHold Goal = "hold"
)

// Verdict is the ruling on a solver's move.
type Verdict string

// The verdicts.
const (
	Right  Verdict = "right"  // and the puzzle goes on after the Reply
	Solved Verdict = "solved" // right, and nothing more is asked
	Wrong  Verdict = "wrong"  // proven to miss the goal
	// Unproven is neither shown to reach the goal nor to miss it. It is no failure: the solver takes it back and tries another.
	Unproven Verdict = "unproven"
)

// NotAsked refuses no moves at all, or a move after the puzzle has ended.
const NotAsked Illegal = "not-asked"

// Judgement is the answer to a solver's move. Before, Reply and Rest, one after the other, go on from the puzzle's Moves.
type Judgement struct {
	Verdict Verdict
	// Shown is what is proven of the move for the solver: "win", "draw" or "loss"; else "".
	Shown string
	// Before has the solver's moves with the replies between them, and ends with the move judged.
	Before []string
	// Reply, after Right, is the most stubborn defence: the moves and forced passes until the solver is to move again.
	// After Unproven it is a defence against which no win was found, if the move threatens any.
	Reply []string
	// Rest plays the game out: the refutation after Wrong, and the remainder after Solved. It is
	// empty if the move has ended the game, as a foul does, or if nothing is Shown.
	Rest []string
	// Threat, after the move that holds, is how the opponent would have won had the solver let go.
	Threat []string
}

// Solution is a way through a puzzle, from its start.
type Solution struct {
	Tries  []string // the solver's moves, which Judge finds Right and at last Solved
	Line   []string // the moves of both sides, to the end of the game unless the goal is GoalHold
	Threat []string // as in its last Judgement
}
