package table

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/wire"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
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

// Save gives the table's stored form.
func (t *Table) Save() store.TableRecord {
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
	return store.TableRecord{Number: t.Number, Step: t.Step, State: string(wire.Encode(s))}
}

// Read parses a stored table, and refuses one that could not be played at.
func Read(record store.TableRecord) (Saved, error) {
	var s Saved
	if err := json.Unmarshal([]byte(record.State), &s); err != nil {
		return s, err
	}
	if s.Opener != 0 && s.Opener != 1 {
		return s, fmt.Errorf("there is no seat %d", s.Opener)
	}
	_, err := rules.New(rules.Variant(s.Settings.Game), rules.Opening(s.Settings.Opening))
	return s, err
}

// Record gives the latest game's stored form, without its room and times.
func (t *Table) Record() store.Game {
	g := t.Game
	players := byOpener(g, g.Players)
	record := store.Game{
		Code: g.Code, Table: t.Number, Variant: g.Settings.Game, Opening: g.Settings.Opening,
		Base: g.clock.base, Increment: g.clock.increment, Rated: t.rated(),
		Players: [2]int64{players[0].ID, players[1].ID}, Private: g.Settings.Private,
	}
	if t.Fixture != nil {
		record.Event, record.Official = t.Fixture.Event, t.Fixture.Official
	}
	if g.End != "" {
		record.End, record.Result, record.Black = g.End, g.Result, g.blackSeat()^g.Opener
		record.Actions, record.Moves, record.NoColours = g.Log, g.moves, !g.board.Settled()
	}
	return record
}

// rated leaves out a forfeit and, outside events, a game that ended on an empty board, where Abort is free.
func (t *Table) rated() bool {
	g := t.Game
	unplayed := g.End != "" && len(g.moves) == 0 && t.Fixture == nil
	return g.Settings.Rated && g.End != "forfeit" && !unplayed
}

// Restore rebuilds a table with its latest game, which may be nil. The caller
// then suspends a running game and marks its players away.
func Restore(record store.TableRecord, s Saved, game *store.Game, person func(id int64) *Person) (*Table, error) {
	t := &Table{
		Number: record.Number, Step: record.Step, Settings: s.Settings,
		Key: s.Key, Fixture: s.Fixture, barred: s.Barred, invited: s.Invited,
	}
	for _, id := range s.People {
		t.Join(person(id))
		if seat := slices.Index(s.Seats[:], id); seat != NoSeat {
			t.Seats[seat].Person = person(id)
		}
	}
	if game == nil {
		return t, nil
	}
	settings := s.Settings
	settings.Game, settings.Opening, settings.Rated = game.Variant, game.Opening, game.Rated
	settings.Minutes, settings.Increment = int(game.Base/time.Minute), int(game.Increment/time.Second)
	if _, err := rules.New(rules.Variant(game.Variant), rules.Opening(game.Opening)); err != nil {
		return nil, err
	}
	g := newGame(game.Code, settings, [2]*Person{person(s.Players[0]), person(s.Players[1])}, s.Opener, s.FirstStep)
	t.Game, g.Log = g, game.Actions
	for i, line := range game.Actions {
		if err := t.replay(line); err != nil {
			return nil, fmt.Errorf("game %s, line %d (%s): %w", game.Code, i+1, line.Text, err)
		}
	}
	if game.End != "" {
		g.close(game.End, game.Result)
	}
	return t, nil
}

var noteKinds = []string{"takeback", "add-time", "pause", "resume", "seat", "away", "back", "end", "arbiter"}

func isNote(text string) bool {
	kind, _, _ := strings.Cut(text, ":")
	return slices.Contains(noteKinds, kind)
}

func (t *Table) replay(line store.Action) error {
	g, seat := t.Game, NoSeat
	if line.Player != NoSeat {
		seat = line.Player ^ g.Opener
	}
	kind, detail, _ := strings.Cut(line.Text, ":")
	number, _ := strconv.Atoi(detail)
	switch {
	case !isNote(line.Text):
		action, err := rules.ParseAction(line.Text, t.Size())
		if err != nil {
			return err
		}
		if err := g.apply(action); err != nil {
			return err
		}
		g.turnStarts = append(g.turnStarts, byOpener(g, line.Clocks))
		t.Step = max(t.Step, line.Step+1)
	case kind == takeback:
		if number < 1 || number >= len(g.turnStarts) {
			return wire.IllegalMove
		}
		g.rewind(number)
		t.Step = max(t.Step, line.Step+1)
	case kind == "add-time":
		g.give(seat, time.Duration(number)*time.Second)
	case kind == "pause":
		g.paused = detail
	case kind == "resume":
		g.paused = ""
	}
	g.clock.left = byOpener(g, line.Clocks)
	return nil
}

// Orphan marks everybody away from a restored game, and pauses it until they return.
func (t *Table) Orphan(now time.Time) {
	t.Game.returnBy = [2]time.Time{now, now}
	t.Suspend(now, now)
}
