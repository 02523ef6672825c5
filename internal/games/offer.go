package games

import (
	"slices"

	"github.com/herna-hall/herna/internal/game"
)

// Among returns the games that a hall offers.
func Among(offers func(name string) bool) []*game.Module {
	return slices.DeleteFunc(slices.Clone(All), func(module *game.Module) bool { return !offers(module.Name) })
}

// Only leaves out the games that a hall does not offer.
func (c Catalogue) Only(offers func(name string) bool) Catalogue {
	c.Games = slices.DeleteFunc(slices.Clone(c.Games), func(info game.Info) bool { return !offers(info.Name) })
	c.Computer = slices.DeleteFunc(slices.Clone(c.Computer), func(name string) bool { return !offers(name) })
	c.Puzzles = slices.DeleteFunc(slices.Clone(c.Puzzles), func(name string) bool { return !offers(name) })
	c.Ladders = OwnLadders(offers)
	return c
}

// MainLadders returns one ladder for each game that a hall offers.
func MainLadders(offers func(name string) bool) (ladders []string) {
	for _, module := range Among(offers) {
		if !slices.Contains(ladders, module.Ladder) {
			ladders = append(ladders, module.Ladder)
		}
	}
	return ladders
}

// OwnLadders returns the ladders of the games on offer that move no shared one.
func OwnLadders(offers func(name string) bool) (ladders []string) {
	for _, module := range Among(offers) {
		if ClassOf(module.Info).Main(false) == module.Ladder && !slices.Contains(ladders, module.Ladder) {
			ladders = append(ladders, module.Ladder)
		}
	}
	return ladders
}

// Any offers every game.
func Any(string) bool { return true }
