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

// Lookalike is Files whose records can be taken for five-in-a-row's, and whose plain moves can leave as much unsaid.
type Lookalike interface {
	// MayBe tells whether nothing in a file's beginning speaks against this game.
	MayBe(head []byte) bool
	// With reads files that state no size, or whose plain moves have no column i.
	With(size int, skipI bool) Files
}

// Countable is a Position of a record, which may have what no table offers.
type Countable interface {
	// WithHandicap gives the start with Black's stones on any points, and White to move.
	WithHandicap(stones []string) (Position, error)
	// CountWithout ends the game as it stands, with these stones dead.
	CountWithout(dead []string) error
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
