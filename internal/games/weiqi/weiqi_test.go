package weiqi

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/locale"
)

// Two walls with a dead white stone on a1, and two passes. White is next.
const stopped = "e1 f1 e2 f2 e3 f3 e4 f4 e5 f5 e6 f6 e7 f7 e8 f8 e9 f9 pass a1 d5 pass pass"

func played(t *testing.T, options, actions string) *game.Play {
	t.Helper()
	spec, err := Module.Complete(game.Spec{Options: game.Options(options)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	start, err := Module.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	play := game.Begin(start)
	if err := play.Continue(strings.Fields(actions)...); err != nil {
		t.Fatal(err)
	}
	return play
}

func proposed(t *testing.T, actions string) *game.Play {
	t.Helper()
	play := played(t, `{"size":9}`, stopped)
	_, err := play.Apply(game.Hall, "propose:a1")
	if err = errors.Join(err, play.Continue(strings.Fields(actions)...)); err != nil {
		t.Fatal(err)
	}
	return play
}

func TestKomiFollowsTheRulesAndTheHandicap(t *testing.T) {
	for options, wanted := range map[game.Options]string{
		`{}`: "6.5", `{"rules":"chinese"}`: "7.5", `{"rules":"chinese","handicap":3}`: "0.5", `{"komi":0}`: "0", `{"komi":-12.5}`: "-12.5",
		`{"komi":6.25}`: "<nil>", `{"komi":[]}`: "<nil>", `{"handicap":1}`: "<nil>",
	} {
		var chosen map[string]any
		if spec, err := Module.Complete(game.Spec{Options: options}, nil); err == nil {
			chosen, _ = spec.Options.Chosen()
		}
		if got := fmt.Sprint(chosen["komi"]); got != wanted {
			t.Errorf("%s gives the komi %s, want %s", options, got, wanted)
		}
	}
}

func TestAPromptSaysWhyAPointIsClosed(t *testing.T) {
	play := played(t, `{"size":9}`, "d5 g5 e6 f6 e4 f4 f5 a2 h8 b1 h7 e5")
	if why := fmt.Sprint(play.Prompt(game.Opener).Why); why != "map[a1:suicide f5:ko]" {
		t.Error(why)
	}
}

func TestMarksAreBoundedForEachPlayer(t *testing.T) {
	play := proposed(t, strings.Repeat("alive:a1 ", mostMarks))
	if _, err := play.Apply(game.Other, "dead:a1"); !errors.Is(err, codeNoMarksLeft) {
		t.Errorf("one more mark gives %v", err)
	}
	if _, err := play.Apply(game.Opener, "dead:a1"); err != nil {
		t.Errorf("the opponent's mark gives %v", err)
	}
}

func TestAGameCannotGoOnForEver(t *testing.T) {
	play := played(t, `{"size":9}`, "")
	play.Position.(*position).moves = mostMoves - 1
	if err := play.Continue("e5", "pass", "d4"); !errors.Is(err, game.Illegal(codeTooLong)) || len(play.Moves) != 2 {
		t.Errorf("after %v: %v", play.Moves, err)
	}
}

func TestTheComputerPlaysOnRatherThanBeRobbed(t *testing.T) {
	for marks, wanted := range map[string]string{"choose:accept": "choose:accept", "alive:a1 choose:accept": "choose:play-on", "dead:f5 choose:accept": "choose:accept"} {
		if got := Module.Engine.Decide(t.Context(), proposed(t, marks).Position, game.Effort{Level: 1}); got != wanted {
			t.Errorf("after White's %s, Black answers %s", marks, got)
		}
	}
}

func TestAReviewEndsWithTheCount(t *testing.T) {
	play := played(t, `{"size":9,"rules":"chinese"}`, "e5 pass pass")
	if _, err := play.Apply(game.Hall, "propose:"); err != nil || play.Continue("choose:accept", "choose:accept") != nil {
		t.Fatal("the game cannot be counted")
	}
	progress, err := Module.Review(play.Position, "black").Study(t.Context(), time.Hour)
	if err != nil || len(progress.Review.Leads) != len(play.Moves)+1 || progress.Review.Leads[len(play.Moves)] != (game.Lead{By: 73.5, Exact: true}) {
		t.Errorf("%+v (%v)", progress.Review, err)
	}
}

func TestTheLessonsOutcomesAreTheRules(t *testing.T) {
	sections, err := lessons{}.Rules(locale.For("en"))
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]string{}
	for _, section := range sections[:len(problems)] {
		for point, attempt := range section.Figures[0].Exercise.Tries {
			outcomes[section.ID+" "+point] = fmt.Sprint(attempt.Stones, " ", attempt.Text)
		}
	}
	for try, wanted := range map[string]string{"capture e4": "be4 -e5 -e6", "ko f5": " Ko:", "counting e5": "Black 36, White 33.5."} {
		if !strings.Contains(outcomes[try], wanted) {
			t.Errorf("%s gives %q, want %q", try, outcomes[try], wanted)
		}
	}
}

func TestTheGiverOfAHandicapBeginsWithAStone(t *testing.T) {
	computer, _ := Module.Seeded(1)
	for handicap := 2; handicap <= 9; handicap++ {
		play := played(t, fmt.Sprintf(`{"size":9,"handicap":%d}`, handicap), "")
		if action := computer.Decide(t.Context(), play.Position, game.Effort{Level: 1}); action == game.Pass || action == game.Resign {
			t.Errorf("against %d stones it begins with %s", handicap, action)
		}
	}
}
