package game

import (
	"slices"
	"strings"
	"time"
)

// Line is one line of a game's log: an action, or a note of the referee's.
type Line struct {
	Step   int64
	Player Player
	Text   string // from ActionText or Note.Text
	At     time.Time
	Clocks [2]time.Duration // left after it, the opener's first
	Spent  time.Duration    // charged for it
	Credit time.Duration    // forgiven as network delay
	Hidden bool             // made just after the player's window was hidden, by their client's word
}

// Note is a kind of line that is no action.
type Note string

// The notes. Each is written as its name, and then a colon and its detail if it has one.
const (
	TakeBack Note = "takeback" // the last so many actions still standing are undone
	AddTime  Note = "add-time" // seconds for the line's player, or from the Hall for both
	Seat     Note = "seat"     // this account takes the side over
	Away     Note = "away"
	Back     Note = "back"
	Pause    Note = "pause" // for an outage or by an arbiter
	Resume   Note = "resume"
	End      Note = "end"  // in a way that the board does not show
	Void     Note = "void" // a line that would not replay, or came after one

	// escaped marks an action that would otherwise read as a note.
	escaped Note = "action"
)

var notes = []Note{TakeBack, AddTime, Seat, Away, Back, Pause, Resume, End, Void, escaped}

// Text writes a note for the log.
func (n Note) Text(detail string) string {
	if detail == "" {
		return string(n)
	}
	return string(n) + ":" + detail
}

// ActionText writes an action for the log.
func ActionText(action string) string {
	if name, _, _ := strings.Cut(action, ":"); slices.Contains(notes, Note(name)) {
		return escaped.Text(action)
	}
	return action
}

// Read gives a line's note and its detail, or no note and the action.
func (l Line) Read() (Note, string) {
	switch name, detail, _ := strings.Cut(l.Text, ":"); {
	case Note(name) == escaped:
		return "", detail
	case slices.Contains(notes, Note(name)):
		return Note(name), detail
	}
	return "", l.Text
}
