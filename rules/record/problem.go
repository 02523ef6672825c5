package record

import (
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// Problem is why a game, or a whole file, cannot be read or written.
type Problem struct {
	Game  int    // counted from 1 in the file; 0 for the file as a whole
	Line  int    // of a text file, from 1: that of the fault, or else where the game begins
	Move  int    // counted from 1; 0 if no move is at fault
	Code  string // stable: one of the constants here, or a rules.Error's
	Value string // the text at fault, shortened; may be empty

	partial *Game // what could be read in spite of the problem, or nil
	reason  string
}

// The values of Problem.Code that the rules do not have.
const (
	CodeTooLarge      = "too-large"
	CodeTooDeep       = "too-deep"
	CodeUnknownFormat = "unknown-format"
	CodeNoGames       = "no-games"
	CodeSyntax        = "syntax"
	CodeAmbiguous     = "ambiguous"    // a line could be a title or a game
	CodeCharset       = "charset"      // the right character set is needed
	CodeWrongColour   = "wrong-colour" // one colour moves twice
	CodeUnsupported   = "unsupported"  // the file has, or the format lacks, something essential
)

// Error names the game, the line and the move where they are known, then the cause.
func (p *Problem) Error() string {
	var place []string
	if p.Game > 0 && p.Line > 0 {
		place = append(place, fmt.Sprintf("game %d (line %d)", p.Game, p.Line))
	} else if p.Game > 0 {
		place = append(place, fmt.Sprint("game ", p.Game))
	}
	if p.Move > 0 {
		place = append(place, fmt.Sprint("move ", p.Move))
	}
	if place == nil {
		return p.reason
	}
	return strings.Join(place, ", ") + ": " + p.reason
}

// Reason gives the cause alone, in English.
func (p *Problem) Reason() string { return p.reason }

func problem(code, value, format string, args ...any) *Problem {
	return &Problem{Code: code, Value: fmt.Sprintf("%.20s", value), reason: fmt.Sprintf(format, args...)}
}

// ruling turns the rules' refusal of a value into a Problem.
func ruling(err error, value string) *Problem {
	code := CodeSyntax
	if refusal, ok := errors.AsType[*rules.Error](err); ok {
		code = refusal.Code
	}
	return problem(code, value, "%v", err)
}

func (p *Problem) atMove(move int) *Problem {
	p.Move = move
	return p
}

func (p *Problem) atLine(line int) *Problem {
	p.Line = line
	return p
}
