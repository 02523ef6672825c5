// Package puzzles finds and judges the puzzles of gomoku and renju. docs/puzzle-proofs.md says what is proven of them.
package puzzles

import (
	"embed"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
	"github.com/herna-hall/herna/internal/games/puzzle"
	"github.com/herna-hall/herna/rules"
)

//go:embed *.json.gz
var shipped embed.FS

// Set is one game's game.Puzzles, but for taking a finished game from package rules.
type Set struct {
	puzzle.Desk[proof.Solver]
	variant rules.Variant
}

// New makes the set of gomoku or of renju, and unpacks nothing.
func New(variant rules.Variant) Set {
	s := Set{variant: variant}
	s.Desk = puzzle.NewDesk(proof.New, s.begin)
	return s
}

// Themes has the trap only where there are fouls.
func (s Set) Themes() []game.Theme {
	if s.variant == rules.Renju {
		return []game.Theme{game.ThemeFours, game.ThemeThreats, game.ThemeAttack, game.ThemeFoul, game.ThemeDefence}
	}
	return []game.Theme{game.ThemeFours, game.ThemeThreats, game.ThemeAttack, game.ThemeDefence}
}

// Shipped unpacks the set.
func (s Set) Shipped() (set []game.Puzzle, err error) {
	for _, ending := range []string{".json.gz", "-attacks.json.gz"} {
		file, err := shipped.ReadFile(string(s.variant) + ending)
		if err != nil {
			return nil, err
		}
		part, err := puzzle.Unpack(file)
		if err != nil {
			return nil, err
		}
		set = append(set, part...)
	}
	return set, nil
}
