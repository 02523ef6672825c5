package weiqi

import "fmt"

// Error is every error that this package returns.
type Error struct {
	Code   string  // stable, and fit to be a key for translations
	Points []Point // what to show on the board to explain it
	reason string
}

// The values of Error.Code, and what Points then holds.
const (
	CodeBadPoint    = "bad-point" // not the name of a point
	CodeOffBoard    = "off-board"
	CodeOccupied    = "occupied" // the point
	CodeSuicide     = "suicide"  // the chain that would have no liberty
	CodeKo          = "ko"       // the stone that may not be taken yet
	CodeSuperko     = "superko"  // the stones that the move would take, or else its point
	CodeGameOver    = "game-over"
	CodeNoStone     = "no-stone" // the empty point that was called dead
	CodeBadSize     = "bad-size"
	CodeBadRules    = "bad-rules"
	CodeBadKomi     = "bad-komi"
	CodeBadHandicap = "bad-handicap"
	CodeBadSetup    = "bad-setup" // the chain that was set up without a liberty
)

// Error gives the cause in English.
func (e *Error) Error() string {
	if e.reason == "" {
		return e.Code
	}
	return e.reason
}

func refuse(code string, points []Point, format string, args ...any) error {
	return &Error{Code: code, Points: points, reason: fmt.Sprintf(format, args...)}
}
