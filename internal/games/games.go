// Package games is the one list of the hall's games.
package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/reversi"
	"github.com/herna-hall/herna/internal/games/weiqi"
	"github.com/herna-hall/herna/rating"
)

// All lists the games, in the order in which they are offered.
var All = []*game.Module{five.Gomoku, five.Freestyle, five.Renju, five.Pente, reversi.Module, weiqi.Module}

// Usual is what an event plays unless its organiser chooses otherwise.
var Usual = game.Spec{Game: five.Gomoku.Name, Opening: "swap2"}

// Sample is a game to show in a hall that has none yet.
func Sample() (*game.Play, error) {
	play, err := Replay(game.Spec{Game: five.Gomoku.Name})
	if err != nil {
		return nil, err
	}
	return play, play.Continue(strings.Fields("h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 m9 n10")...)
}

// Find returns a game's module, or a game.BadSetting.
func Find(name string) (*game.Module, error) {
	for _, module := range All {
		if module.Name == name {
			return module, nil
		}
	}
	return nil, game.BadSetting("game")
}

// Complete is game.Info.Complete for the game that the spec names.
func Complete(spec game.Spec, command []byte) (game.Spec, error) {
	module, err := Find(spec.Game)
	if err != nil {
		return spec, err
	}
	return module.Complete(spec, command)
}

// Replay gives a game after the lines of its log; with none, at its start.
func Replay(spec game.Spec, log ...game.Line) (*game.Play, error) {
	spec, err := Complete(spec, nil)
	if err != nil {
		return nil, err
	}
	module, _ := Find(spec.Game) // Complete has found it
	start, err := module.New(spec)
	if err != nil {
		return nil, err
	}
	play := game.Begin(start)
	for i, line := range log {
		if err := play.Read(line); err != nil {
			return nil, fmt.Errorf("line %d of the log (%s): %w", i+1, line.Text, err)
		}
	}
	return play, nil
}

// Editions gives each game's Edition by its name, and "" for one that has none.
func Editions() map[string]string {
	editions := map[string]string{}
	for _, module := range All {
		if editions[module.Name] = ""; module.Edition != nil {
			editions[module.Name] = module.Edition()
		}
	}
	return editions
}

// ClassOf says where a game is rated.
func ClassOf(info game.Info) rating.Class {
	return rating.Class{Family: info.Family, Ladder: info.Ladder}
}

// Ladders returns every ladder, in the order in which pages show them.
func Ladders() []string {
	ladders := rating.Shared()
	for _, module := range All {
		if !slices.Contains(ladders, module.Ladder) {
			ladders = append(ladders, module.Ladder)
		}
	}
	for _, module := range All {
		if byDays := ClassOf(module.Info).ByDays().Ladder; !slices.Contains(ladders, byDays) {
			ladders = append(ladders, byDays)
		}
	}
	return ladders
}

// Catalogue tells programs and the playing room which games there are.
type Catalogue struct {
	Games []game.Info `json:"games"`
	// Computer names those that the computer plays.
	Computer []string `json:"computer"`
	// Puzzles names those that have puzzles.
	Puzzles []string `json:"puzzles,omitempty"`
	// Ladders are the OwnLadders, by which the lobby can list its players.
	Ladders []string `json:"ladders,omitempty"`
}

// Offered gives the catalogue of All.
func Offered() (c Catalogue) {
	c.Ladders = OwnLadders(Any)
	for _, module := range All {
		c.Games = append(c.Games, module.Info)
		if module.Engine != nil {
			c.Computer = append(c.Computer, module.Name)
		}
		if module.Puzzles != nil {
			c.Puzzles = append(c.Puzzles, module.Name)
		}
	}
	return c
}
