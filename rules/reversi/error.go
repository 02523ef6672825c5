package reversi

import "fmt"

// Error is every error that this package returns.
type Error struct {
	Code   string // stable, and fit to be a key for translations
	reason string
}

// The values of Error.Code.
const (
	CodeBadPoint   = "bad-point" // not the name of a square
	CodeOffBoard   = "off-board"
	CodeOccupied   = "occupied"
	CodeNoFlip     = "no-flip" // the move would turn no disc
	CodeCannotPass = "cannot-pass"
	CodeGameOver   = "game-over"
)

// Error gives the cause in English.
func (e *Error) Error() string {
	if e.reason == "" {
		return e.Code
	}
	return e.reason
}

func refuse(code, format string, args ...any) error {
	return &Error{Code: code, reason: fmt.Sprintf(format, args...)}
}
