package record

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/herna-hall/herna/rules"
)

var writers = map[Format]func(*bufio.Writer, *Game){
	Plain: writePlain, Text: writeText, SGF: writeSGF, PSQ: writePSQ,
}

// Write writes games in a format, in UTF-8. Lib merges all games into one tree, and
// PSQ holds one game. Calls in Plain, Text or SGF may follow one another on one stream.
// To learn what the format leaves out, use a Writer.
//
// If the format cannot hold a game's moves, the error is a *Problem and nothing is written.
func Write(w io.Writer, format Format, games ...*Game) error {
	out, err := NewWriter(w, format, "")
	if err != nil {
		return err
	}
	if format == PSQ && len(games) > 1 {
		return problem(CodeUnsupported, string(PSQ), "psq holds one game, and there are %d", len(games))
	}
	for i, g := range games {
		if trouble := out.check(g); trouble != nil {
			trouble.Game = i + 1
			return trouble
		}
	}
	for _, g := range games {
		out.add(g)
	}
	return out.Close()
}

// Writer writes games one at a time, and counts what its format cannot hold.
type Writer struct {
	out     *bufio.Writer
	format  Format
	library *library // for Lib, which is written at the end
	unicode bool
	games   int
	lost    map[Loss]int
}

// NewWriter starts a file. Only Lib, which cannot say that it is in UTF-8, takes another charset.
func NewWriter(w io.Writer, format Format, charset string) (*Writer, error) {
	set, trouble := characterSet(charset)
	if trouble != nil {
		return nil, trouble
	}
	writer := &Writer{out: bufio.NewWriter(w), format: format, unicode: set == unicode.UTF8, lost: map[Loss]int{}}
	switch probe, _ := set.NewEncoder().String("h8"); {
	case format != Lib && writers[format] == nil:
		return nil, problem(CodeUnknownFormat, string(format), "%.20q cannot be written: choose plain, text, sgf, psq or lib", format)
	case format != Lib && !writer.unicode || probe != "h8":
		return nil, problem(CodeUnsupported, charset, "%s cannot be written in %.20s", format, charset)
	case format == Lib:
		writer.library = newLibrary(set)
	}
	return writer, nil
}

// Add writes a game. If the format cannot hold its moves, the error is a *Problem, and the Writer is as it was.
func (w *Writer) Add(g *Game) error {
	if trouble := w.check(g); trouble != nil {
		return trouble
	}
	w.add(g)
	_, err := w.out.Write(nil) // gives an earlier write's error
	return writeError(err)
}

// Close ends the file, but does not close the stream.
func (w *Writer) Close() error {
	if w.library != nil {
		w.library.write(w.out)
	}
	return writeError(w.out.Flush())
}

func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("writing the record: %w", err)
	}
	return nil
}

func (w *Writer) add(g *Game) {
	w.games++
	has := g.contents()
	if w.library == nil {
		writers[w.format](w.out, g)
	} else if !w.library.merge(g) {
		has = append(has, LostStrayLabels)
	}
	w.count(has)
}

// check tells why the format cannot hold a game's moves.
func (w *Writer) check(g *Game) *Problem {
	refuse := func(reason string) *Problem {
		return problem(CodeUnsupported, string(w.format), "%s %s; use sgf", w.format, reason)
	}
	switch trouble := checkShape(g); {
	case trouble != nil || w.format == SGF || w.format == Text:
		return trouble
	case w.format == Lib && (g.size() != usualSize || g.Start.Variant == rules.Pente):
		return refuse("holds only games on 15×15 without captures")
	case !g.startsByMoves():
		return refuse("cannot hold a set-up position that alternating moves do not reach")
	case w.format == PSQ && w.games > 0:
		return refuse("holds one game")
	case w.format == PSQ:
		if i := slices.IndexFunc(g.bareMoves(), func(n Node) bool { return n.Action == pass }); i >= 0 {
			return refuse("cannot hold a pass").atMove(i + 1)
		}
	case w.format == Lib && !w.unicode:
		for text := range g.texts() {
			if _, err := w.library.encoder.String(text); err != nil {
				return problem(CodeCharset, text, "%.20q has a letter that the character set lacks", text)
			}
		}
	}
	return nil
}

// put leaves errors to Flush, which reports the first.
func put(w *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}
