// Package record reads and writes the files of Reversi.
package record

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

// Game is one game of a file.
type Game struct {
	Start *reversi.Game // never played on; nil if the game could not be read at all
	// Moves are legal, and have the forced passes.
	Moves             []reversi.Square
	Black, White      string
	Ratings           [2]string // as in game.Record; read, but not written
	Result, End       string    // as the hall names them
	Lead              float64   // as in game.Record
	Date, Event, Site string
	// These four are as in game.Record. The variations are legal, and have the forced passes.
	Variations [][]string
	Comments   map[string]string
	Unread     []string
	Unclosed   bool
}

// draft is a game being read. After its first fault it takes no more moves.
type draft struct {
	Game
	now     *reversi.Game
	written int  // moves, as the file counts them
	passed  bool // the last of them was a pass
	fault   *game.Fault
}

func newDraft() *draft {
	return &draft{Game: Game{Start: reversi.New()}, now: reversi.New()}
}

func (d *draft) fail(line int, code, value, format string, args ...any) {
	if d.fault == nil {
		d.fault = &game.Fault{Line: line, Code: code, Value: fmt.Sprintf("%.40s", value), Reason: fmt.Sprintf(format, args...)}
	}
}

// refuse gives up a game of which nothing can be kept.
func (d *draft) refuse(line int, code, value, format string, args ...any) {
	d.fail(line, code, value, format, args...)
	d.Start = nil
}

func (d *draft) skip(what string) {
	if !slices.Contains(d.Unread, what) {
		d.Unread = append(d.Unread, what)
	}
}

func (d *draft) setUp(line int, black, white reversi.Squares, next reversi.Colour) {
	start, err := reversi.Setup(black, white, next)
	switch {
	case d.fault != nil:
	case d.written > 0:
		d.fail(line, "unsupported", "AB, AW, BO", "discs are set up in the middle of the game")
	case err != nil:
		d.refuse(line, "syntax", "", "%v", err)
	default:
		d.Start, d.now = start, start.Clone()
	}
}

// play takes a move such as f5 or pass, by a colour or by None for whoever is next.
func (d *draft) play(line int, by reversi.Colour, name string) {
	if d.fault != nil {
		return
	}
	d.written++
	move, err := reversi.ParseSquare(name)
	spare := err == nil && move == reversi.Pass && (d.now.Over() || d.now.Passed() && !d.passed)
	switch d.passed = move == reversi.Pass; {
	case spare: // made already, or one of those with which programs close a game
	case err == nil && by != reversi.None && by != d.now.Turn() && !d.now.Over():
		d.fail(line, "wrong-colour", name, "%v plays %s, but it is %v's turn", by, name, d.now.Turn())
	case err == nil:
		_, err = d.now.Play(move)
	}
	if broken, illegal := errors.AsType[*reversi.Error](err); illegal {
		d.fail(line, broken.Code, name, "%v", broken)
	}
	if d.fault != nil {
		d.fault.Move = d.written
	}
}

func (d *draft) finish() (Game, *game.Fault) {
	if d.Start != nil {
		d.Moves = d.now.Moves()[len(d.Start.Moves()):]
	}
	return d.Game, d.fault
}

// decide takes the result from Black's lead.
func (d *draft) decide(lead float64) {
	if discs := math.Abs(lead); discs <= reversi.Size*reversi.Size && math.Mod(discs, 2) == 0 { // not so 1-0, or B+R
		d.Lead = lead
	}
	switch {
	case lead > 0:
		d.Result = "black"
	case lead < 0:
		d.Result = "white"
	default:
		d.Result = "draw"
	}
}

// Spell writes moves without their passes.
func Spell(moves []reversi.Square, separator string) string {
	var names []string
	for _, move := range moves {
		if move != reversi.Pass {
			names = append(names, move.String())
		}
	}
	return strings.Join(names, separator)
}
