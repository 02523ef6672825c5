package puzzles

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

// task is what anybody may know of a puzzle.
type task struct {
	ID     string    `json:"id"`
	Game   string    `json:"game"`
	Moves  []string  `json:"moves"`
	Colour string    `json:"colour"` // the solver's
	Goal   game.Goal `json:"goal"`
}

// attempt is a puzzle as its solver has it, with all that a page needs to draw it.
type attempt struct {
	task
	Size   int         `json:"size"`
	Layout game.Layout `json:"layout,omitempty"`
	Start  game.Stones `json:"start,omitempty"`
	Stones string      `json:"stones"` // what Moves and Line do, as in a snapshot

	Step   int           `json:"step"`
	State  puzzles.State `json:"state"`
	Tries  []string      `json:"tries,omitempty"`
	Line   []string      `json:"line,omitempty"`
	Played int           `json:"played"`
	Proven string        `json:"proven,omitempty"`
	Prompt *game.Prompt  `json:"prompt,omitempty"`
	Ending *game.Ending  `json:"ending,omitempty"`

	Rated   bool   `json:"rated"`
	Outcome string `json:"outcome,omitempty"`
	Gain    int    `json:"gain,omitempty"`
	// About would give the solution away, so it waits until the try has ended.
	About *about `json:"about,omitempty"`
}

type about struct {
	Theme    game.Theme `json:"theme"`
	Rating   int        `json:"rating"`
	Source   string     `json:"source,omitempty"`
	Analysis string     `json:"analysis,omitempty"`
	// Threat is the opponent's win that the only defence has stopped.
	Threat []string `json:"threat,omitempty"`
}

type standing struct {
	Rating int `json:"rating"`
	Solved int `json:"solved"`
	Failed int `json:"failed"`
}

// answer is that of every call but the daily puzzle's.
type answer struct {
	Puzzle *attempt `json:"puzzle,omitempty"`
	Solver standing `json:"solver"`
	Run    *run     `json:"run,omitempty"`
	// Unproven is a move that was taken back, since nothing is proven of it, and perhaps a reply that seems to hold.
	Unproven []string `json:"unproven,omitempty"`
}

// startOf gives a puzzle's position.
func startOf(p puzzles.Puzzle) (*game.Play, error) {
	play, _, err := follow(p, nil)
	return play, err
}

// follow plays a line from a puzzle's position. It gives the key of that and of each later one.
func follow(p puzzles.Puzzle, line []string) (play *game.Play, keys []uint64, err error) {
	if play, err = games.Replay(game.Spec{Game: p.Game}); err != nil {
		return nil, nil, err
	}
	_, err = play.Follow(p.Moves...)
	before := len(play.Steps)
	if err == nil {
		_, err = play.Follow(line...)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the puzzle %s does not replay: %w", p.ID, err)
	}
	return play, fairplay.KeysOf(play)[max(before-1, 0):], nil
}

func colourToMove(p game.Position) string {
	next, _ := p.OnClock()
	if black, _ := p.Colours(); next == black {
		return "black"
	}
	return "white"
}

func taskOf(p puzzles.Puzzle, start *game.Play) task {
	return task{ID: p.ID, Game: p.Game, Moves: start.Moves, Colour: colourToMove(start), Goal: p.Goal}
}

// shown plays a line that the sender is about to be told of, unless fair play forbids that.
// A puzzle can be mined from a friendly copy of a rated game that still goes on.
func (f *feature) shown(r *kit.Request, p puzzles.Puzzle, line []string) (*game.Play, error) {
	play, keys, err := follow(p, line)
	if err != nil {
		return nil, err
	}
	return play, f.RefuseIfInPlay(r, keys...)
}

func (f *feature) attemptAt(r *kit.Request, p puzzles.Puzzle) (*attempt, error) {
	stored, err := puzzles.AttemptAt(r.Context(), f.Store, p, accountOf(r))
	if err != nil {
		return nil, err
	}
	start, err := startOf(p)
	if err != nil {
		return nil, err
	}
	play, err := f.shown(r, p, stored.Line)
	if err != nil {
		return nil, err
	}
	view := play.View()
	a := &attempt{
		task: taskOf(p, start), Size: view.Size, Layout: view.Layout, Start: view.Start, Stones: play.Packed,
		Step: stored.Step, State: stored.State, Tries: stored.Tries, Line: play.Moves[len(start.Moves):], Played: stored.Played, Proven: stored.Proven,
		Ending: game.EndingOf(play.Position), Rated: stored.Rated, Outcome: stored.Outcome, Gain: stored.Gain,
	}
	if a.State == puzzles.Open {
		next, _ := play.OnClock()
		a.Prompt = play.Prompt(next)
	} else {
		a.About, err = aboutOf(r, p, a)
	}
	return a, err
}

func aboutOf(r *kit.Request, p puzzles.Puzzle, a *attempt) (*about, error) {
	module, err := games.Find(p.Game)
	if err != nil {
		return nil, err
	}
	facts, at := &about{Theme: p.Theme, Rating: p.Rating}, strconv.Itoa(len(a.Moves))
	if p.Source != "" {
		facts.Source = "/games/" + p.Source + "?move=" + at
	}
	if module.Analysis != "" {
		study := url.Values{"game": {p.Game}, "moves": {strings.Join(slices.Concat(a.Moves, a.Line), "")}, "at": {at}}
		facts.Analysis = module.Analysis + "#" + study.Encode()
	}
	if p.Goal == game.GoalHold && a.State != puzzles.Wrong {
		solution, err := module.Puzzles.Solve(r.Context(), p.Puzzle, nil)
		if err != nil {
			return nil, kit.QueueError(err)
		}
		facts.Threat = solution.Threat
	}
	return facts, nil
}

// reply completes an answer with the sender's standing, and with their attempt at a puzzle unless that is nil.
func (f *feature) reply(r *kit.Request, p *puzzles.Puzzle, a answer) (err error) {
	if p != nil {
		if a.Puzzle, err = f.attemptAt(r, *p); err != nil {
			return err
		}
	}
	solver, err := puzzles.SolverOf(r.Context(), f.Store, accountOf(r))
	if err != nil {
		return err
	}
	a.Solver = standing{solver.Rating, solver.Solved, solver.Failed}
	if a.Run, err = f.runOf(r, solver, p == nil); err != nil {
		return err
	}
	return r.JSON(http.StatusOK, a)
}
