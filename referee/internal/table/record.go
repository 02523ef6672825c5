package table

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// peopleKept bounds a stored table; later spectators join again by themselves.
const peopleKept = 20

// Saved is what outlives the referee of a table, beside its game's log.
type Saved struct {
	Settings wire.Settings `json:"settings"`
	People   []int64       `json:"people"`
	Seats    [2]int64      `json:"seats"`
	Key      string        `json:"key,omitempty"`
	Fixture  *Fixture      `json:"fixture,omitempty"`
	Barred   []int64       `json:"barred,omitempty"`
	Invited  []int64       `json:"invited,omitempty"`

	Game      string   `json:"game,omitempty"`
	Players   [2]int64 `json:"players"`
	Opener    int      `json:"opener"`
	FirstStep int64    `json:"firstStep"`
}

// Save gives the table's stored form, as JSON.
func (t *Table) Save() string {
	s := Saved{Settings: t.Settings, Key: t.Key, Fixture: t.Fixture, Barred: t.barred, Invited: t.invited}
	for i, p := range t.People {
		seat := t.SeatOf(p)
		if seat != NoSeat {
			s.Seats[seat] = p.ID
		}
		if seat != NoSeat || i < peopleKept {
			s.People = append(s.People, p.ID)
		}
	}
	if g := t.Game; g != nil {
		s.Game, s.Opener, s.FirstStep = g.Code, g.Opener, g.firstStep
		s.Players = [2]int64{g.Players[0].ID, g.Players[1].ID}
	}
	return string(wire.Encode(s))
}

// Read parses a stored table, and refuses one that could not be played at.
func Read(state string) (Saved, error) {
	var s Saved
	if err := json.Unmarshal([]byte(state), &s); err != nil {
		return s, err
	}
	if s.Opener != 0 && s.Opener != 1 {
		return s, fmt.Errorf("there is no seat %d", s.Opener)
	}
	_, _, err := start(s.Settings.Spec)
	return s, err
}

// Rated leaves out a forfeit and, outside events, a game that ended with no player's move standing, when Abort is free.
func (t *Table) Rated() bool {
	g := t.Game
	unplayed := g.End != "" && !g.play.Played() && t.Fixture == nil
	return g.Settings.Rated && g.End != "forfeit" && !unplayed
}

// Played gives the game as its log has it. It is not to be changed.
func (g *Game) Played() *game.Play { return g.play }

// Stored is a table's latest game, as the store has it.
type Stored struct {
	game.Spec
	game.TimeControl
	Rated       bool
	Log         []game.Line
	End, Result string
}

// Restore rebuilds a table with its latest game, which may be nil. The caller
// then suspends a running game and marks its players away.
func Restore(number int, step int64, s Saved, stored *Stored, person func(id int64) *Person) (*Table, error) {
	t := &Table{Number: number, Step: step, Settings: s.Settings, Key: s.Key, Fixture: s.Fixture, barred: s.Barred, invited: s.Invited}
	for _, id := range s.People {
		t.Join(person(id))
		if seat := slices.Index(s.Seats[:], id); seat != NoSeat {
			t.Seats[seat].Person = person(id)
		}
	}
	if stored == nil {
		return t, nil
	}
	settings := s.Settings
	settings.Spec, settings.TimeControl, settings.Rated = stored.Spec, stored.TimeControl, stored.Rated
	if _, _, err := start(settings.Spec); err != nil {
		return nil, err
	}
	g := newGame(s.Game, settings, [2]*Person{person(s.Players[0]), person(s.Players[1])}, s.Opener, s.FirstStep)
	t.Game, g.Log = g, stored.Log
	for i, line := range g.Log {
		if err := g.play.Read(line); err != nil {
			return nil, fmt.Errorf("game %s, line %d (%s): %w", g.Code, i+1, line.Text, err)
		}
		t.followClocks(line)
	}
	if stored.End != "" {
		g.close(stored.End, stored.Result)
	}
	return t, nil
}

// followClocks restores what a line of the log did beside the board.
func (t *Table) followClocks(line game.Line) {
	g := t.Game
	switch note, detail := line.Read(); note {
	case "":
		g.turnStarts, t.Step = append(g.turnStarts, byOpener(g, line.Clocks)), max(t.Step, line.Step+1)
	case game.TakeBack:
		g.rewindClocks()
		t.Step = max(t.Step, line.Step+1)
	case game.AddTime:
		seconds, _ := strconv.Atoi(detail) // the line's clocks have it anyway
		g.give(g.seatOf(line.Player), time.Duration(seconds)*time.Second)
	case game.Pause, game.Resume:
		g.paused = detail
	}
	g.clock.left = byOpener(g, line.Clocks)
}

// Orphan marks everybody away from a restored game, and pauses it until they return.
func (t *Table) Orphan(now time.Time) {
	t.Game.returnBy = [2]time.Time{now, now}
	t.Suspend(now, now)
}
