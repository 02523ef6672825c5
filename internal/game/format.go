package game

import (
	"errors"
	"io"
)

// Record is a finished game, with all that a file may say of it.
type Record struct {
	Spec
	TimeControl
	Play              *Play
	Nicks             [2]string
	Result, End       string // which may have come off the board
	Date, Event, Site string
	// Ratings are Black's and White's as a file that was read words them, such as 1850 or 3d.
	Ratings [2]string
	// Lead is Black's by the word of a file that was read; 0 if it names only a winner.
	Lead float64
	// Variations are whole lines beside Play's, from its start.
	Variations [][]string
	// Comments are found by the moves that lead to their position, joined without spaces.
	Comments map[string]string
	// Marks are found as Comments are, and give the label of each marked point.
	Marks map[string]map[string]string
	// Original is all that a sound game of an SGF file had, Unread included, if its module can write that back.
	Original string
	// Unread is what a file that was read had beside these, named as Format.Write names its losses.
	Unread []string
	// Unclosed says that its file lacked the game's last bracket, and so may be cut short.
	Unclosed bool
}

// UnclosedNote is what a command says of such a file.
const UnclosedNote = "a game lacks its last ), and was read as it stands; check that the file is not cut short"

// Format is a kind of file. The site joins the records of many games into one
// file in the formats named sgf, text and plain, so those must allow it.
type Format struct {
	Name, Suffix, MediaType string
	// Studies says that Write keeps a record's Variations, Comments and Marks.
	Studies bool
	// Write tells what the format leaves out, by the last words of the messages "study.lost.…".
	Write func(io.Writer, Record) (lost []string, err error)
	// Read gives the moves of a file's first game.
	Read func(io.Reader, Spec) ([]string, error)
}

// Drops names what the format leaves out of a study, beside the losses that Write tells.
func (f *Format) Drops(r Record) (lost []string) {
	if !f.Studies && len(r.Variations) > 0 {
		lost = append(lost, "variations")
	}
	if !f.Studies && len(r.Comments) > 0 {
		lost = append(lost, "comments")
	}
	if !f.Studies && len(r.Marks) > 0 {
		lost = append(lost, "labels")
	}
	return lost
}

// ErrUnfit says that a format cannot hold a game's moves, and that nothing was written.
var ErrUnfit = errors.New("the format cannot hold this game")

// Format is nil if the game has none of that name.
func (m *Module) Format(name string) *Format {
	for i := range m.Formats {
		if m.Formats[i].Name == name {
			return &m.Formats[i]
		}
	}
	return nil
}
