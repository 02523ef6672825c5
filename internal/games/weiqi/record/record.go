// Package record reads and writes the files of Go: SGF, and moves as text with or without tags.
package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/herna-hall/herna/internal/game"
	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// MaxBytes is the size of the largest file: some 40,000 games.
const MaxBytes = 64 << 20

// Game is one game of a file.
type Game struct {
	Settings weiqi.Settings // its Size is 0 if the game could not be read at all
	Moves    []weiqi.Point  // of the main line; legal
	// Counted says that the last position was counted, without the stones in Dead.
	Counted           bool
	Dead              []weiqi.Point
	Time              game.TimeControl // written, but not read
	Black, White      string
	Ratings           [2]string // as in game.Record; read, but not written
	Result, End       string    // as the hall names them
	Lead              float64   // as in game.Record
	Date, Event, Site string
	Unread            []string // as in game.Record
	// Tree is all that an SGF file had, with its variations, comments and marks.
	Tree *sgf.SGFNode
}

// Options tell what a file may leave unsaid.
type Options struct {
	Charset  string
	Settings weiqi.Settings // of plain moves, and the Size of any file; by default an even game on 19 lines
	SkipI    bool           // plain moves are lettered as on the board
}

var treeStart = regexp.MustCompile(`\(\s*;`)

// Read yields each game of a file, with its *game.Fault if it has one.
func Read(file io.Reader, options Options) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		drafts, err := open(file, options)
		if err != nil {
			yield(Game{}, err)
			return
		}
		number := 0
		for d := range drafts {
			number++
			if err = nil; d.fault != nil {
				d.fault.Game, err = number, d.fault
			}
			if !yield(d.Game, err) {
				return
			}
		}
		if number == 0 {
			yield(Game{}, &game.Fault{Code: sgf.CodeNoGames, Reason: "no game was found: expected SGF, or moves such as d4 q16"})
		}
	}
}

func open(file io.Reader, options Options) (iter.Seq[*draft], error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	} else if len(data) > MaxBytes {
		return nil, &game.Fault{Code: sgf.CodeTooLarge, Reason: fmt.Sprintf("the file is larger than %d MiB", MaxBytes>>20)}
	}
	encoding, err := htmlindex.Get(cmp.Or(options.Charset, "utf-8"))
	if err != nil {
		return nil, fmt.Errorf("%q is no known character set", options.Charset)
	}
	text, _, err := transform.String(unicode.BOMOverride(encoding.NewDecoder()), string(data))
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(text, "\x00"):
		return nil, &game.Fault{Code: sgf.CodeUnknownFormat, Reason: "this is neither SGF nor moves as text; save a text as UTF-8"}
	case strings.HasPrefix(strings.TrimSpace(text), `[Game "`) || !treeStart.MatchString(text):
		return readText(text, options), nil
	}
	trees, err := sgf.ReadSGF(bytes.NewReader(data), options.Charset)
	if problem, faulty := errors.AsType[*sgf.Problem](err); faulty {
		return nil, faultOf(problem)
	}
	return func(yield func(*draft) bool) {
		for root, problem := range trees {
			if !yield(readTree(root, problem, options.Settings.Size)) {
				return
			}
		}
	}, err
}

func faultOf(p *sgf.Problem) *game.Fault {
	return &game.Fault{Line: p.Line, Code: p.Code, Value: p.Value, Reason: p.Reason()}
}
