package puzzles

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

const longestMove = 8

var errIllegal = kit.Refuse(http.StatusBadRequest, "illegal-move")

var states = map[game.Verdict]puzzles.State{game.Right: puzzles.Open, game.Solved: puzzles.Solved, game.Wrong: puzzles.Wrong}

func move(r *kit.Request, d *deed) (*puzzles.Try, error) {
	if d.attempt.State != puzzles.Open {
		return nil, nil
	}
	if d.At = strings.ToLower(d.At); len(d.At) > longestMove || !slices.Equal(strings.Fields(d.At), []string{d.At}) {
		return nil, errIllegal
	}
	if stands, err := d.stands(r); err != nil || !stands {
		return &puzzles.Try{State: puzzles.Open}, err
	}
	tries := slices.Concat(d.attempt.Tries, []string{d.At})
	judged, err := d.rules.Judge(r.Context(), d.puzzle.Puzzle, tries)
	if _, illegal := errors.AsType[game.Illegal](err); illegal {
		return nil, errIllegal
	}
	if err != nil {
		return nil, err
	}
	played := slices.Concat(judged.Before, judged.Reply)
	if judged.Verdict == game.Unproven {
		d.unproven = append([]string{d.At}, judged.Reply...)
		return nil, nil
	}
	return &puzzles.Try{State: states[judged.Verdict], Tries: tries, Line: slices.Concat(played, judged.Rest), Played: len(played), Proven: judged.Shown}, nil
}

// stands tells whether the game still answers a try's moves as it did. After an upgrade it
// may not, and the next move would then be judged on another board than the solver's.
func (d *deed) stands(r *kit.Request) (bool, error) {
	if len(d.attempt.Tries) == 0 {
		return true, nil
	}
	judged, err := d.rules.Judge(r.Context(), d.puzzle.Puzzle, d.attempt.Tries)
	if _, illegal := errors.AsType[game.Illegal](err); illegal {
		return false, nil
	}
	return judged.Verdict == game.Right && slices.Equal(slices.Concat(judged.Before, judged.Reply), d.attempt.Line), err
}

// giveUp shows the solution from the last of the solver's moves that was right.
func giveUp(r *kit.Request, d *deed) (*puzzles.Try, error) {
	if d.attempt.State == puzzles.Solved || d.attempt.State == puzzles.GivenUp {
		return nil, nil
	}
	right, played := d.attempt.Tries, d.attempt.Played
	if d.attempt.State == puzzles.Wrong {
		right, played = right[:len(right)-1], played-1
	}
	solution, err := d.rules.Solve(r.Context(), d.puzzle.Puzzle, right)
	_, illegal := errors.AsType[game.Illegal](err)
	if illegal || err == nil && !slices.Equal(solution.Line[:min(played, len(solution.Line))], d.attempt.Line[:played]) {
		// An upgrade has changed the replies since those moves.
		played = 0
		solution, err = d.rules.Solve(r.Context(), d.puzzle.Puzzle, nil)
	}
	return &puzzles.Try{State: puzzles.GivenUp, Tries: solution.Tries, Line: solution.Line, Played: played}, err
}

// tryAgain cannot take back the moves of a try that goes on.
func tryAgain(_ *kit.Request, d *deed) (*puzzles.Try, error) {
	if d.attempt.State == puzzles.Open {
		return nil, nil
	}
	return &puzzles.Try{State: puzzles.Open}, nil
}
