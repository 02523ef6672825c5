// Package rating holds the arithmetic of the hall's ladders: Elo, the months of
// the monthly ladder, and the decay of idle players. It reads no clock.
package rating

import "math"

// Start is a player's rating before the first game on a ladder.
const Start = 1200

const kFactor = 32

// MostPerGame is the furthest that one game moves a rating.
const MostPerGame = kFactor

// Score is a player's share of one game, in half points.
type Score int

// The scores.
const (
	Loss Score = iota
	Draw
	Win
)

// Gain returns the whole points that a player takes from the opponent, or gives if negative.
func Gain(player, opponent int, score Score) int {
	expected := 1 / (1 + math.Pow(10, float64(opponent-player)/400))
	return int(math.Round(kFactor * (float64(score)/2 - expected)))
}
