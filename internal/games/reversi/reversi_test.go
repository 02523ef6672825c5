package reversi

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

func TestTheLessonsShowWhatTheySay(t *testing.T) {
	after := func(e example) *game.Play {
		played := game.Begin(positionOf(reversi.New()))
		if err := played.Continue(strings.Fields(e.moves)...); err != nil {
			t.Fatal(err)
		}
		return played
	}
	if pass := after(chapters[1].examples[0]); !pass.Forced() || pass.Prompt(game.Other) == nil {
		t.Errorf("Black does not pass after %v", pass.Moves)
	}
	if score := after(chapters[1].examples[1]).View().Scored(); score != "64–0" {
		t.Errorf("the early end is %q", score)
	}
	if corner := after(chapters[2].examples[0]); !strings.Contains(string(corner.Stones[len(corner.Stones)-1]), "ba1 bb2") {
		t.Errorf("a1 was not taken through b2: %v", corner.Stones)
	}
}

func TestARefusedDealChangesNothing(t *testing.T) {
	p, _ := Module.New(game.Spec{Opening: balanced})
	for _, action := range []string{"f5", "deal:f5", "deal:f5d6c3d3c4f4f6a1"} {
		if _, err := p.Apply(game.Hall, action); err == nil || !slices.Equal(p.View().Discs, []int{2, 2}) || p.Prompt(game.Opener) != nil {
			t.Errorf("%s gives %v and %v", action, err, p.View())
		}
	}
}

// Where it is solved, each loss is just what Black's lead changes by, down to the final count.
func TestAReviewsExactLossesAddUp(t *testing.T) {
	start, _ := Module.New(game.Spec{Opening: balanced})
	played, random := game.Begin(start), rand.New(rand.NewPCG(3, 0))
	_, err := played.Apply(game.Hall, "deal:f5d6c3d3c4f4f6f3")
	for err == nil && played.Outcome().End == "" {
		next, _ := played.OnClock()
		legal := played.Prompt(next).Only
		_, err = played.Apply(next, legal[random.IntN(len(legal))])
	}
	var progress game.Progress
	for studying := review(played.Position, ""); err == nil && progress.Review == nil; {
		progress, err = studying.Study(t.Context(), time.Second)
	}
	if err != nil {
		t.Fatal(err)
	}
	leads, score, lost := progress.Review.Leads, played.View().Score, map[int]game.Loss{}
	if last := leads[len(played.Moves)]; last != (game.Lead{By: score[0] - score[1], Exact: true}) {
		t.Errorf("the game ends %v, and the review %v", score, last)
	}
	for _, loss := range progress.Review.Losses {
		if lost[loss.Move] = loss; loss.Move <= dealtMoves || loss.Played != played.Moves[loss.Move-1] || loss.Better[0] == loss.Played {
			t.Errorf("%+v is listed", loss)
		}
	}
	for move := len(played.Moves) - solvedEmpties + 1; move <= len(played.Moves); move++ {
		change := (leads[move-1].By - leads[move].By) * float64(2*(move%2)-1)
		if loss := lost[move]; !leads[move-1].Exact || change != loss.By || change > 0 && !loss.Exact {
			t.Errorf("move %d takes %v to %v, and is said to lose %v", move, leads[move-1], leads[move], loss.Lead)
		}
	}
}
