package puzzles

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/schools"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const api = "/api/v1/puzzles/"

func read(t *testing.T, got sitetest.Answer) (a answer) {
	t.Helper()
	sitetest.Check(t, json.Unmarshal([]byte(got.Want(200).Body), &a))
	return a
}

func send(b *sitetest.Browser, id, what string, step int, at string) sitetest.Answer {
	return b.Call("POST", api+id+"/"+what, fmt.Sprintf(`{"step":%d,"at":%q}`, step, at))
}

// example is a shipped puzzle whose solution takes more than one move, with a first move that is wrong and has a refutation.
type example struct {
	puzzles.Puzzle
	game.Solution
	wrong string
}

func exampleOf(t *testing.T, module *game.Module) example {
	t.Helper()
	shipped, err := module.Puzzles.Shipped()
	sitetest.Check(t, err)
	for _, p := range shipped {
		solution, err := module.Puzzles.Solve(t.Context(), p, nil)
		sitetest.Check(t, err)
		for i := 0; len(solution.Tries) > 1 && i < module.Size*module.Size; i++ {
			at := game.Point(i%module.Size, i/module.Size)
			if judged, err := module.Puzzles.Judge(t.Context(), p, []string{at}); err == nil && judged.Verdict == game.Wrong && len(judged.Rest) > 0 {
				return example{puzzles.Puzzle{Puzzle: p, Game: module.Name}, solution, at}
			}
		}
	}
	t.Fatalf("%s has no such puzzle", module.Name)
	return example{}
}

func TestEveryShippedPuzzleIsAnUnfinishedGame(t *testing.T) {
	for _, module := range withPuzzles(games.Any) {
		shipped, err := module.Puzzles.Shipped()
		sitetest.Check(t, err)
		for _, p := range shipped {
			start, err := startOf(puzzles.Puzzle{Puzzle: p, Game: module.Name})
			if err != nil || start.Outcome().End != "" || !slices.Equal(start.Moves, p.Moves) {
				t.Fatalf("%s: %v", p.ID, err)
			}
		}
	}
}

func TestAGuestIsToldOnlyWhatTheyHaveEarned(t *testing.T) {
	h := sitetest.New(t, Mount)
	for _, module := range withPuzzles(games.Any) {
		e, guest := exampleOf(t, module), h.Visitor()
		var told struct{ Puzzle map[string]any }
		sitetest.Check(t, json.Unmarshal([]byte(guest.Get(api+e.ID).Want(200).Body), &told))
		for field := range told.Puzzle {
			if !slices.Contains(strings.Fields("id game moves colour goal size layout start stones step state played prompt rated"), field) {
				t.Errorf("%s tells its %s beforehand", e.ID, field)
			}
		}
		for step, at := range e.Tries {
			a := read(t, send(guest, e.ID, "moves", step, at)).Puzzle
			again := read(t, send(guest, e.ID, "moves", step, at))
			last := step == len(e.Tries)-1
			if again.Puzzle.Step != step+1 || (a.State == puzzles.Solved) != last || (a.About != nil) != last || (again.Solver.Solved == 1) != last {
				t.Fatalf("%s after %s: %+v, and then %+v", e.ID, at, a, again)
			}
			if !last && (a.Played != len(a.Line) || slices.Contains(a.Line, e.Tries[step+1]) || a.Prompt == nil) {
				t.Fatalf("%s after %s shows %+v", e.ID, at, a)
			}
		}
	}
}

func TestAWrongMoveIsRefutedAndCountsOnce(t *testing.T) {
	h := sitetest.New(t, Mount, schools.Mount)
	pupil := h.LogIn(storetest.Class(t, h.Store, h.Member("Teacher").Account, "Jana")[0])
	for failed, module := range withPuzzles(games.Any) {
		e := exampleOf(t, module)
		wrong := read(t, send(pupil, e.ID, "moves", 0, e.wrong))
		if a := wrong.Puzzle; a.State != puzzles.Wrong || a.Line[0] != e.wrong || len(a.Line) <= a.Played || a.Ending == nil || a.Ending.Result == a.Colour || a.Gain > 0 {
			t.Fatalf("%s after %s: %+v", e.ID, e.wrong, a)
		}
		send(pupil, e.ID, "moves", 0, e.Tries[0]).Want(200, `"state":"wrong"`) // from another tab
		send(pupil, e.ID, "moves", 1, e.Tries[0]).Want(200, `"state":"wrong"`)
		send(pupil, e.ID, "again", 1, "").Want(200, `"state":"open"`)
		send(pupil, e.ID, "moves", 2, e.Tries[0]).Want(200, `"step":3`)
		send(pupil, e.ID, "again", 3, "").Want(200, `"step":3`)
		shown := read(t, send(pupil, e.ID, "solution", 3, ""))
		if !slices.Equal(shown.Puzzle.Line, e.Line) || shown.Solver != wrong.Solver || shown.Solver.Failed != failed+1 {
			t.Errorf("%s given up: %+v, %+v", e.ID, shown.Puzzle, shown.Solver)
		}
		if link := shown.Puzzle.About.Analysis; !strings.HasPrefix(link, module.Analysis+"#") || !strings.Contains(link, strings.Join(e.Line, "")) {
			t.Errorf("the analysis is at %s", link)
		}
	}
}

func TestBadRequestsCostNothing(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, e := h.Member("Ann"), exampleOf(t, withPuzzles(games.Any)[0])
	for _, at := range []string{"", e.Moves[0], "z99", e.Tries[0] + " ", "h8 i9", "choose:black", strings.Repeat("a", 100)} {
		send(ann, e.ID, "moves", 0, at).Want(400, "illegal-move")
	}
	ann.Call("POST", api+e.ID+"/solution", "").Want(400, "bad-step")
	send(ann, "nothing", "moves", 0, "h8").Want(404)
	ann.Get("/puzzles/%ff%00").Want(404)
	ann.Call("POST", api+"next", `{"game":"chess"}`).Want(400, "bad-game")
	ann.Call("POST", api+"run", `{"game":"chess"}`).Want(400, "bad-game")
	ann.Call("POST", api+"next", `{"theme":"forks"}`).Want(400, "bad-theme")
	h.Visitor().Call("POST", api+"next", `{"own":true}`).Want(401, "account-required")
	ann.Call("POST", api+"next", `{"own":true}`).Want(200).Without(`"puzzle"`)
	ann.Get(api+e.ID).Want(200, `"step":0`, `"failed":0`)
}

func TestATryWhoseRepliesAnUpgradeHasChangedBeginsAgain(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, e := h.Member("Ann"), exampleOf(t, withPuzzles(games.Any)[0])
	send(ann, e.ID, "moves", 0, e.Tries[0]).Want(200)
	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE puzzle_attempts SET line = tries`))
	send(ann, e.ID, "moves", 1, e.Tries[1]).Want(200, `"state":"open"`, `"played":0`, `"failed":0`)

	send(ann, e.ID, "moves", 2, e.Tries[0]).Want(200)
	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE puzzle_attempts SET line = ?`, e.Tries[0]+" a1"))
	send(ann, e.ID, "solution", 3, "").Want(200, `"state":"given-up"`, `"played":0`)
}

func TestEveryPageHasItsWordsAndReadingMakesNoGuest(t *testing.T) {
	h := sitetest.New(t, Mount)
	visitor := h.Visitor()
	for _, path := range []string{"/puzzles", "/puzzles/rated", "/puzzles/run", "/puzzles/own", api + "daily", api + "run"} {
		if cookie := visitor.Get(path).Want(200).Header.Get("Set-Cookie"); cookie != "" {
			t.Errorf("%s sets %s", path, cookie)
		}
	}
	h.Member("Ann").Get(api+"daily").Want(200, visitor.Get(api+"daily").Body)
}
