package games

import (
	"cmp"

	"github.com/herna-hall/herna/internal/game"
)

// Strength picks, from somebody's ratings by ladder, the one that goes with a game: the one
// that it would move, else the one that an unofficial game would. It is 0 until earned.
func Strength(ratings map[string]int, spec game.Spec, official bool) int {
	module, err := Find(spec.Game)
	if err != nil {
		return 0
	}
	class := ClassOf(module.Info)
	return cmp.Or(ratings[class.Main(official)], ratings[class.Main(false)])
}

// StrengthAt is Strength outside events, for a game that may be played by days.
func StrengthAt(ratings map[string]int, spec game.Spec, control game.TimeControl) int {
	if module, err := Find(spec.Game); err == nil && control.ByDays() {
		return ratings[ClassOf(module.Info).ByDays().Ladder]
	}
	return Strength(ratings, spec, false)
}
