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

const daysSuffix = "-days"

// IsByDays tells whether a ladder is one of correspondence games.
func IsByDays(ladder string) bool { return strings.HasSuffix(ladder, daysSuffix) }

// ByDays is where the same game is rated by correspondence: on a ladder of its own, and no shared one.
func (c Class) ByDays() Class {
	if IsByDays(c.Ladder) {
		return c
	}
	return Class{Family: c.Family + daysSuffix, Ladder: c.Ladder + daysSuffix}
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
