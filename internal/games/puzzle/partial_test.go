package puzzle_test

import (
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/testkit/plain"
	"github.com/herna-hall/herna/rules"
)

// checkPartial has the second solver prove each move of the solution, and every verdict that the judge gives
// on the line's other points played first. Those are the likeliest mistakes, and the likeliest other wins.
func (c *checker) checkPartial(p game.Puzzle) {
	solution := must(c.module.Puzzles.Solve(c.Context(), p, nil))
	confirm := func(tries []string) {
		j := must(c.module.Puzzles.Judge(c.Context(), p, tries))
		if j.Verdict == game.Unproven {
			played(c, c.module, p.Moves, j.Before, j.Reply)
			return
		}
		move := tries[len(tries)-1]
		second := must(plain.NewFive(rules.Variant(c.module.Name), slices.Concat(p.Moves, j.Before[:len(j.Before)-1])))
		results := second.Results(func(other string) bool { return other == move })
		c.moves++
		c.judge(p, tries, results[slices.IndexFunc(results, func(r plain.Result) bool { return r.Move == move })])
	}
	for i := range solution.Tries {
		c.positions++
		confirm(solution.Tries[:i+1])
	}
	for _, move := range solution.Tries[1:min(len(solution.Tries), 3)] {
		confirm([]string{move})
	}
}

func TestTheThreatOfAnOnlyDefenceIsAWinThatItStops(t *testing.T) {
	for _, p := range whole(five.Renju) {
		if p.Goal != game.GoalHold {
			continue
		}
		threat := must(five.Renju.Puzzles.Solve(t.Context(), p, nil)).Threat
		opponent := [2]string{"white", "black"}[len(p.Moves)%2]
		if end := played(t, five.Renju, p.Moves, []string{game.Pass}, threat).Outcome(); end.Result != opponent {
			t.Errorf("%s: the threat %v ends in %+v", p.ID, threat, end)
		}
	}
}
