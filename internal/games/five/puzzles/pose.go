package puzzles

import (
	"cmp"
	"context"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
)

const (
	// With more winning moves than these there is nothing to find: at the start, and later.
	mostFirstAnswers, mostAnswers = 4, 12
	// mostAsked bounds the solver's moves, and so the work of a judgement.
	mostAsked = 14
	// The move that holds must stand a longer search than those which lose.
	holdThreats, holdNodes = 6, 20_000
	// A win by threats that takes more than glanceNodes to find has hardly ever all its other moves decided.
	glanceNodes = 150
	hardest     = 2500
	// A long attack has at least so many moves less than fours, and asks for so many moves.
	attackThreats, attackAsked = 2, 4
)

// Wants tells whether a puzzle of a theme would do, with some rating from low to high.
type Wants func(theme game.Theme, low, high int) bool

// Pose makes a puzzle in which every move is decided, if the position on a board is one. The ID and Missed are left to
// the caller. The opponent must threaten a win by fours: that refutes most moves, and leaves few to be searched.
func Pose(ctx context.Context, s *proof.Solver, b *board.Board, wants Wants) (p game.Puzzle, ok bool) {
	if obvious(b) {
		return p, false
	}
	s.Begin(ctx, b)
	threat, _ := danger(s, 0, surveyNodes)
	if threat == nil {
		return p, false
	}
	mostOpen := 0
	switch fours := s.Wins(0, surveyNodes); {
	case fours != nil:
		if !wants(themeOf(fours, 0), 0, winRating(fours, 0)) { // most are too easy even before they are polished
			return p, false
		}
		fours = cmp.Or(s.Polish(true, 0, surveyNodes), fours)
		if rating := winRating(fours, 0); !wants(themeOf(fours, 0), rating, rating) {
			return p, false
		}
	case wants(game.ThemeDefence, 0, hardest):
		mostOpen = 1
	case !wants(game.ThemeThreats, 0, hardest) || s.Wins(mostThreats-1, glanceNodes) == nil:
		return p, false
	}
	switch v, decided := surveyAll(s, mostOpen, mostFirstAnswers); {
	case decided && len(v.winners) > 0:
		p, ok = poseWin(s, v, false)
	case decided && len(v.open) > 0:
		p, ok = poseDefence(s, v, threat, wants)
	}
	return p, ok && wants(p.Theme, p.Rating, p.Rating) && ctx.Err() == nil
}

// posePartial makes a puzzle of a win whose other moves need not be decided.
func posePartial(ctx context.Context, s *proof.Solver, b *board.Board) (p game.Puzzle, ok bool) {
	s.Begin(ctx, b)
	if v, found := surveyThreats(s, mostFirstAnswers); found && !obvious(b) {
		return poseWin(s, v, true)
	}
	return p, false
}

// PoseAttack makes a puzzle of a long attack, if the side to move has one and no quicker win.
func PoseAttack(ctx context.Context, s *proof.Solver, b *board.Board, fewestThreats int) (p game.Puzzle, ok bool) {
	s.Begin(ctx, b)
	if win, threats := winning(s, mostThreats-1, moveNodes); win == nil || threats < fewestThreats {
		return p, false
	}
	p, ok = posePartial(ctx, s, b)
	return p, ok && p.Theme == game.ThemeAttack && ctx.Err() == nil
}

// obvious tells whether the side to move has an open four to make, or a five to make or to stop.
func obvious(b *board.Board) bool {
	return b.Count(b.Turn(), board.Five)+b.Count(b.Turn(), board.OpenFour)+b.Count(b.Turn().Other(), board.Five) > 0
}

func themeOf(win *proof.Line, threats int) game.Theme {
	switch {
	case win.Trap:
		return game.ThemeFoul
	case threats > 0:
		return game.ThemeThreats
	}
	return game.ThemeFours
}

// winRating grows with a win's moves, and with those of them that are less than fours.
func winRating(win *proof.Line, threats int) int {
	rating := 150 + 200*int(win.Length) + 150*threats
	if win.Trap {
		rating += 400 // its line is a move shorter, and the trap must be seen
	}
	return rating
}

// poseWin follows the best moves for as long as there is something to ask. That way is the puzzle's Proof.
func poseWin(s *proof.Solver, v survey, partial bool) (p game.Puzzle, ok bool) {
	best := v.winners[0]
	win, threats := &proof.Line{Length: best.line.Length + 1, Trap: best.line.Trap}, best.allThreats(s)
	p = game.Puzzle{Moves: namesOf(s.Moves()), Theme: themeOf(win, threats), Goal: game.GoalWin, Partial: partial}
	way := []string{nameOf(best.move)}
	for !best.plain() && len(way)/2+1 < mostAsked {
		s.Play(best.move)
		s.Play(best.line.Move)
		defer s.Undo()
		defer s.Undo()
		next, ok := ask(s, partial)
		if !ok {
			break
		}
		way, best = append(way, nameOf(best.line.Move), nameOf(next.move)), next
	}
	if partial && threats >= attackThreats && len(way)/2+1 >= attackAsked {
		p.Theme = game.ThemeAttack
	}
	// What is not asked must still be foreseen, but can be guessed.
	unasked := max(0, best.length()-2)
	p.Rating = min(hardest, winRating(win, threats)-100*unasked+25*min(v.lures, 12)-30*(len(v.winners)-1))
	p.Proof = strings.Join(way, " ")
	return p, threats > 0 || len(way)/2 >= unasked
}

// ask gives the best move of a position in the middle of a puzzle, if there is one to find and the others can be judged.
func ask(s *proof.Solver, partial bool) (best finding, ok bool) {
	var v survey
	if partial {
		v, ok = surveyThreats(s, mostAnswers)
	} else {
		v, ok = surveyAll(s, 0, mostAnswers)
	}
	if !ok || len(v.winners) == 0 {
		return best, false
	}
	return v.winners[0], true
}

func poseDefence(s *proof.Solver, v survey, threat *proof.Line, wants Wants) (p game.Puzzle, ok bool) {
	hold := v.open[0]
	if s.Threat(s.Turn(), hold) >= board.Four { // the defence would still be to find
		return p, false
	}
	// It is as hard as it is to see the threat, and to see through the best of the wrong defences.
	plain, subtle := polish(s, finding{move: board.Pass, line: threat}), polish(s, v.subtlest)
	rating := min(hardest, 400+130*min(plain.length(), 8)+60*min(subtle.length(), 12)+120*subtle.threats+20*min(v.lures, 10))
	if !wants(game.ThemeDefence, rating, rating) {
		return p, false
	}
	p = game.Puzzle{Moves: namesOf(s.Moves()), Theme: game.ThemeDefence, Goal: game.GoalHold, Rating: rating, Proof: nameOf(hold)}
	s.Play(hold)
	defer s.Undo()
	return p, s.Wins(0, holdNodes) == nil && !s.Exhausted() && s.Wins(holdThreats, holdNodes) == nil
}
