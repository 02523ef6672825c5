// Package game is what every game looks like to the hall. A game is a Spec and
// a log of actions; its Module knows the rest. docs/adding-a-game.md has the steps.
package game

import (
	"context"
	"time"
)

// Module is one game.
type Module struct {
	Info
	// New gives the start of a game whose Spec has been through Complete.
	New func(Spec) (Position, error)
	// Engine is nil for a game that the computer does not play.
	Engine Engine
	// Edition changes whenever the judgement of Engine or Review may have, and so outdates what is stored of it. Either needs it.
	Edition func() string
	// ForHall answers the Hall's prompts, such as for a random opening. Its
	// answer goes into the log, so that a replay needs neither dice nor engine.
	ForHall func(context.Context, Position) string
	// Seeded gives an Engine and a ForHall whose choices follow from a seed, for one game at a time. It may be nil.
	Seeded  func(seed uint64) (Engine, func(context.Context, Position) string)
	Lengths Lengths
	// Advise gives the engine's view of a game that goes on, once it has had its turn at a processor.
	Advise func(context.Context, Position, Inquiry) (Advice, error)

	// The site shows what a game has of the rest, all of which may be left out.

	Formats []Format
	// Files is nil for a game whose commands and analysis board have readers of their own.
	Files   Files
	Lessons Lessons
	// Review begins the review of a finished game, whose result may have come off the board.
	Review func(final Position, result string) Reviewer
	// Puzzles is nil for a game that has none.
	Puzzles Puzzles
	// Analysis is the address of its analysis board, which takes #game, moves and at: SharedBoard's, or its own.
	Analysis string
}

// SharedBoard is the address of the analysis board that any game with Files and Advise can have.
func SharedBoard(game string) string { return "/analysis/" + game }

// Lengths are what fair play must know of a game, in moves of both players.
type Lengths struct {
	// Opening is how far many games go alike. Until then hints are given, and no move is judged.
	Opening int
	// Quick is the longest game that was hardly played at all.
	Quick int
}

// Info is what the catalogue tells of a game.
type Info struct {
	Name     string   `json:"name"`
	Size     int      `json:"size"` // of the usual board
	Layout   Layout   `json:"layout,omitempty" ts:"'squares' | 'goban'"`
	Openings []string `json:"openings"` // the first is the default
	Options  []Option `json:"options,omitempty"`
	// Fouls says that its positions are Foulers, so that a table may show forbidden points.
	Fouls bool `json:"fouls,omitempty"`
	// Discs is what the two scores add up to, in a game that shares out a fixed number. It allows that tie-break.
	Discs int `json:"discs,omitempty"`
	// A rated game moves its Ladder, and those that its Family shares.
	Family string `json:"family"`
	Ladder string `json:"ladder"`
}

// Player is one of the two people, whichever colour they hold, or the hall.
type Player int

// Who can act.
const (
	Hall   Player = -1
	Opener Player = 0
	Other  Player = 1
)

// Position is a game as it stands. It reads no clock and throws no dice.
type Position interface {
	// Apply carries out an action in lower case. After an error, always an Illegal, nothing has changed.
	Apply(by Player, action string) (Effect, error)
	// Prompt is nil for a player who has nothing to decide. Both may have one at once.
	Prompt(Player) *Prompt
	// OnClock tells which of the two people is next, and whether their clock runs.
	OnClock() (next Player, runs bool)
	// Colours tells who holds Black, and whether that is final.
	Colours() (black Player, settled bool)
	View() View
	Outcome() Outcome
	// Key is the same for boards that are turns or mirror images of each other, with the stones
	// told apart as the mover's and the other's. Rules, captures and history are no part of it.
	Key() uint64
	Clone() Position
}

// Fouler is a Position in which a legal move can lose at once.
type Fouler interface{ Forbidden() []string }

// Illegal is the code of the rule that an action breaks.
type Illegal string

func (code Illegal) Error() string { return "illegal action: " + string(code) }

// NotYourTurn refuses an action by somebody without a prompt.
const NotYourTurn Illegal = "not-your-turn"

// Effect is what an action has done.
type Effect struct {
	Moves     []Move // none for a choice; two for a stone that forces a pass
	TurnEnded bool   // which earns the increment
}

// Move is a stone or a pass.
type Move struct {
	Name   string
	Stones Stones
}

// Outcome is how the board has ended a game; zero while it goes on.
type Outcome struct {
	End    string // one of the protocol's values of end
	Result string // black, white or draw; none after a Cycle
}

// Engine is a game's computer player.
type Engine interface {
	// Decide answers the prompt of the player on the clock within the effort's time, come what may. It may answer Resign.
	Decide(context.Context, Position, Effort) string
	// Suggest waits for its turn at a processor, and fails rather than answer at a glance.
	Suggest(context.Context, Position, Effort) (string, error)
}

// Resign is no action, but an engine's wish to give the game up.
const Resign = "resign"

// Levels is the number of the computer's levels; 1 is the weakest.
const Levels = 6

// Effort says how well to play.
type Effort struct {
	// Level is from 1 to Levels, or 0 to think for as long as Time and Nodes allow.
	Level int
	// Time and Nodes, unless zero, are further limits.
	Time  time.Duration
	Nodes int
}
