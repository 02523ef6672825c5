package game

import (
	"fmt"
	"io"
	"iter"
	"strings"
)

// Files reads a game's records in any of its formats.
type Files interface {
	// Claims tells whether a file that begins so can only be of this game.
	Claims(head []byte) bool
	// Open yields each game. One with a fault comes as far as it is legal, or without
	// a Play, beside its Fault. An empty charset is the file's own, or UTF-8.
	Open(file io.Reader, charset string) iter.Seq2[Record, error]
}

// Fault is what is wrong with a file. Its numbers count from 1, and are 0 where they do not apply.
type Fault struct {
	Game, Line, Move int
	Code             string // ends the key of a message "analysis.problem.…"
	Value            string // the text at fault
	Reason           string // in English
}

func (f *Fault) Error() string {
	var place []string
	for i, n := range []int{f.Game, f.Line, f.Move} {
		if n > 0 {
			place = append(place, fmt.Sprint([]string{"game ", "line ", "move "}[i], n))
		}
	}
	return strings.TrimPrefix(strings.Join(place, ", ")+": "+f.Reason, ": ")
}
