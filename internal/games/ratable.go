package games

import "github.com/herna-hall/herna/internal/game"

// Ratable is game.Info.Ratable for the game that the spec names.
func Ratable(spec game.Spec) bool {
	module, err := Find(spec.Game)
	return err == nil && module.Ratable(spec)
}
