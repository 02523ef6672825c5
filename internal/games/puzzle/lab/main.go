// Command lab makes the shipped puzzles from the engines' games against themselves. Run it from the repository's root.
package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/lab"
	"github.com/herna-hall/herna/internal/games/puzzle"
)

func main() {
	var commands struct {
		Five    fiveCommand    `cmd:"" help:"Make the set of gomoku or of renju."`
		Attacks attacksCommand `cmd:"" help:"Make the long attacks of gomoku or of renju."`
		Reversi reversiCommand `cmd:"" help:"Make the set of Reversi."`
	}
	lab.Main(&commands)
}

// collection gathers puzzles of distinct positions.
type collection struct {
	module  *game.Module
	puzzles []game.Puzzle
}

// add names a puzzle and keeps it, unless it has a twin.
func (c *collection) add(p game.Puzzle) (added bool, err error) {
	start, err := c.module.New(game.Spec{Game: c.module.Name, Opening: c.module.Openings[0]})
	if err != nil {
		return false, err
	}
	play := game.Begin(start)
	if _, err := play.Follow(p.Moves...); err != nil {
		return false, err
	}
	p.ID, p.Missed = game.PuzzleID(c.module.Name, play), false
	if slices.ContainsFunc(c.puzzles, func(other game.Puzzle) bool { return other.ID == p.ID }) {
		return false, nil
	}
	c.puzzles = append(c.puzzles, p)
	return true, nil
}

// save writes the set, easiest first, and prints what it holds.
func (c *collection) save(path string, games int) error {
	slices.SortFunc(c.puzzles, func(a, b game.Puzzle) int { return cmp.Or(a.Rating-b.Rating, cmp.Compare(a.ID, b.ID)) })
	fmt.Printf("%s: %d puzzles from %d games\n", c.module.Name, len(c.puzzles), games)
	for _, theme := range c.module.Puzzles.Themes() {
		of := slices.DeleteFunc(slices.Clone(c.puzzles), func(p game.Puzzle) bool { return p.Theme != theme })
		if len(of) > 0 {
			fmt.Printf("%s: %d, rated %d to %d, median %d\n", theme, len(of), of[0].Rating, of[len(of)-1].Rating, of[len(of)/2].Rating)
		}
	}
	return puzzle.Save(path, c.puzzles)
}
