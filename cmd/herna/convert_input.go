package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

// recordFlags tell what a record may leave unsaid.
type recordFlags struct {
	Game    string `help:"Rules of games that state none: gomoku, freestyle, renju, pente, reversi or go." placeholder:"NAME"`
	Opening string `help:"Their opening rule, such as swap2 or taraguchi-10." placeholder:"NAME"`
	Size    int    `help:"Board size of games that state none." placeholder:"LINES"`
	SkipI   bool   `help:"Plain moves have no column i, as in Go." name:"skip-i"`
	Join    bool   `help:"Adjacent lines of plain moves are one game, wrapped or in a column."`
	Charset string `help:"Character set of a file that is not UTF-8, such as windows-1252, gbk or big5." placeholder:"NAME"`
}

func (f *recordFlags) open(in io.Reader) (*record.Source, error) {
	options := record.Options{
		Variant: rules.Variant(f.Game), Opening: rules.Opening(f.Opening),
		Size: f.Size, SkipI: f.SkipI, Join: f.Join, Charset: f.Charset,
	}
	if f.Game != "" {
		if _, err := rules.New(options.Variant, options.Opening); err != nil {
			return nil, err
		}
	} else if f.Opening != "" {
		return nil, errors.New("--opening needs --game")
	}
	if f.Size != 0 && (f.Size < rules.MinSize || f.Size > rules.MaxSize) {
		return nil, fmt.Errorf("--size is %d, but a board has %d to %d lines", f.Size, rules.MinSize, rules.MaxSize)
	}
	source, err := record.Open(in, options)
	if err != nil {
		return nil, err
	}
	if source.Undecoded {
		remark("some names or comments could not be decoded, and are damaged; give the file's character set, as in --charset windows-1252, gbk or utf-8")
	}
	if source.Unclosed {
		remark(game.UnclosedNote)
	}
	if source.MayWrap > 0 {
		remark("from line %d, each line was read as a game; if they are one game, give --join", source.MayWrap)
	}
	return source, nil
}

// openInput reads a file of the family five.
func (f *recordFlags) openInput(in input) (*record.Source, error) {
	source, err := f.open(in)
	if _, faulty := errors.AsType[*record.Problem](err); faulty && in.name != "" {
		return nil, fmt.Errorf("%s: %w", in.name, err)
	}
	return source, err
}

// remark tells the user something on standard error.
func remark(format string, args ...any) { fmt.Fprintf(os.Stderr, "herna: "+format+"\n", args...) }

// reportProblem prints a game's problem, with the flags that may be its remedy.
func reportProblem(source *record.Source, p *record.Problem) {
	hint := ""
	switch plain := source.Format == record.Plain; {
	case p.Code == record.CodeCharset:
		hint = " (give --charset)"
	case plain && (p.Code == rules.CodeOffBoard || p.Code == rules.CodeOutsideZone && p.Move == 1):
		hint = " (for another board or lettering, give --game pente, --size or --skip-i)"
	case plain && p.Code == record.CodeAmbiguous && source.MayWrap > 0:
		hint = " (for a column of moves, give --join)"
	}
	remark("%v%s", p, hint)
}

func gamesUnread(faulty, total int) error {
	if faulty > 0 {
		return fmt.Errorf("%d of %d games could not be read in full", faulty, total)
	}
	return nil
}
