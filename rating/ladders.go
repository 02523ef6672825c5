package rating

import "strings"

// The ladders that the games of the family Five share.
const (
	Overall    = "overall"
	Monthly    = "monthly"
	Tournament = "tournament"
)

// Five is the family of the five-in-a-row games and pente. No other has shared ladders.
const Five = "five"

// Shared returns the ladders that belong to no single game.
func Shared() []string { return []string{Overall, Monthly, Tournament} }

// Class says where a game is rated: on its own ladder, and on any that its family shares.
type Class struct{ Family, Ladder string }

// DaysSuffix ends the name of a ladder of correspondence games.
const DaysSuffix = "-days"

// ByDays is where the same game is rated by correspondence: on a ladder of its own, and no shared one.
func (c Class) ByDays() Class {
	if strings.HasSuffix(c.Ladder, DaysSuffix) {
		return c
	}
	return Class{Family: c.Family + DaysSuffix, Ladder: c.Ladder + DaysSuffix}
}

// Moved returns the ladders that a rated game moves, its main one first. A game
// of an official event moves the tournament ladder in place of the overall one.
func (c Class) Moved(official bool) []string {
	switch {
	case c.Family != Five:
		return []string{c.Ladder}
	case official:
		return []string{Tournament, Monthly, c.Ladder}
	}
	return []string{Overall, Monthly, c.Ladder}
}

// Main is the ladder whose rating is shown with a game.
func (c Class) Main(official bool) string { return c.Moved(official)[0] }
