// Package table is the state machine of one table. It does no I/O and reads no
// clock: the caller passes the time, stores the game's log, and only then
// tells anyone. A method that returns an error has changed nothing.
package table

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// NoSeat is the seat of a spectator, and of the hall itself.
const NoSeat = -1

// Person is someone who can be at tables. The caller keeps it current.
type Person struct {
	ID int64
	wire.Player
	Ratings map[string]int // by ladder
	Hidden  bool           // every window of theirs is in the background
	Offline bool
}

// In shows the person with their rating on a game's main ladder.
func (p *Person) In(spec game.Spec) wire.Player {
	shown := p.Player
	shown.Rating = games.Strength(p.Ratings, spec, false)
	return shown
}

// IsMember tells whether the person may play rated games.
func (p *Person) IsMember() bool { return p.Kind == "" }

// IsComputer tells whether the person is the built-in engine.
func (p *Person) IsComputer() bool { return p.Kind == "computer" }

// Seat is one of a table's two places.
type Seat struct {
	Person *Person // nil while free
	Ready  bool
}

// Table is two seats, the people around them, and the latest game.
type Table struct {
	Number   int
	Step     int64
	Settings wire.Settings
	People   []*Person // in order of arrival
	Seats    [2]Seat
	Game     *Game  // running or finished; nil before the first
	Key      string // admits whoever has the table's link
	Fixture  *Fixture
	// Correspondence is nil at a live table.
	Correspondence *Correspondence

	// Grace is how long a player has to return to a running game.
	Grace time.Duration

	barred, invited []int64
}

// Fixture marks a table that an event has set up: it has no owner, fixed
// seats and settings, and a single game without abort, take-backs or added time.
type Fixture struct {
	Event    int64    `json:"event"`
	Official bool     `json:"official,omitempty"`
	Players  [2]int64 `json:"players"`       // by seat; seat 0 opens
	Tag      string   `json:"tag,omitempty"` // the event's own name for the game
	// MayLeave lets a seated player go before the game, as in a league.
	MayLeave bool `json:"mayLeave,omitempty"`
	// Unlisted keeps the table out of the lobby.
	Unlisted bool `json:"unlisted,omitempty"`
	// Circle has a private event's own people, who alone may come besides the hall's staff.
	Circle []int64 `json:"circle,omitempty"`
}

// Playing tells whether a game is running.
func (t *Table) Playing() bool { return t.Game != nil && t.Game.End == "" }

// Status is waiting, playing or over.
func (t *Table) Status() string {
	switch {
	case t.Game == nil:
		return wire.Waiting
	case t.Playing():
		return wire.Playing
	}
	return wire.Over
}

// fixed tells whether the table was set up for one game between given players.
func (t *Table) fixed() bool { return t.Fixture != nil || t.Correspondence != nil }

func (t *Table) has(p *Person) bool { return slices.Contains(t.People, p) }

// Owner is whoever has been here longest, the computer aside.
func (t *Table) Owner() *Person {
	if t.fixed() {
		return nil
	}
	for _, p := range t.People {
		if !p.IsComputer() {
			return p
		}
	}
	return nil
}

// SeatOf gives a person's seat, or NoSeat.
func (t *Table) SeatOf(p *Person) int {
	for seat := range t.Seats {
		if t.Seats[seat].Person == p {
			return seat
		}
	}
	return NoSeat
}
