package tourney

import (
	"cmp"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/contests"
)

// allDiscs is what a game shares out between its players; 0 if it has no discs.
func allDiscs(spec game.Spec) float64 {
	module, err := games.Find(spec.Game)
	if err != nil {
		return 0
	}
	return float64(module.Discs)
}

// discsOf is a game's count, unless it had none or was ruled otherwise. Then the discs go as the points do, and a bye earns half.
func discsOf(p contests.Pairing, all float64) [2]float64 {
	outcome := pairing.Outcome(p.Outcome)
	switch points := outcome.Points(); {
	case outcome == pairing.Bye:
		return [2]float64{all / 2, 0}
	case outcome.Played() && p.Counts != [2]float64{} && cmp.Compare(p.Counts[0], p.Counts[1]) == cmp.Compare(points[0], points[1]):
		return p.Counts
	default:
		return [2]float64{all * points[0], all * points[1]}
	}
}
