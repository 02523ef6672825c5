package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules/record"
)

type convertCommand struct {
	File      string `arg:"" help:"Plain moves, Herna text, SGF, .psq, .lib, .pos, .rif, C5, PlayOK or pente.org text; for Reversi a transcript, GGF, SGF or WTHOR; for Go SGF or text; - for standard input."`
	To        string `help:"Format to write to standard output: ${enum}." enum:"plain,text,sgf,psq,lib,transcript,ggf" default:"plain"`
	ToCharset string `help:"Character set of a written .lib; --charset if not given, else UTF-8." placeholder:"NAME"`
	Number    int    `help:"Take only this game of the file, counted from 1." placeholder:"N"`
	Partial   bool   `help:"Also write the legal part of games that have a fault."`
	recordFlags
}

var remedies = map[record.Loss]string{
	record.LostRules:   "; give --game to read them back",
	record.LostSize:    "; give --size to read them back",
	record.LostLetters: "; give the code page of the Windows that runs it, as in --to-charset windows-1250",
}

// tally counts the games that were asked for.
type tally struct{ taken, written, faulty, refused int }

func (c *convertCommand) Run() error {
	in, err := c.take(c.File)
	if err != nil {
		return err
	}
	defer in.Close()
	if in.module != nil {
		return c.convertByModule(in)
	}
	if five.Gomoku.Format(c.To) == nil {
		return fmt.Errorf("%s holds no five-in-a-row games, and the file names no other: give --game", c.To)
	}
	return c.convertFive(in)
}

func (c *convertCommand) convertFive(in input) error {
	format := record.Format(c.To)
	source, err := c.openInput(in)
	if err != nil {
		return err
	}
	if c.Number < 0 || c.Number > source.Count {
		return fmt.Errorf("--number is %d, but the file's games are 1 to %d", c.Number, source.Count)
	}
	if format == record.PSQ && c.Number == 0 && source.Count > 1 {
		return fmt.Errorf("psq holds one game, and the file has %d: choose one with --number", source.Count)
	}
	if format == record.Lib && !strings.HasPrefix(strings.ToLower(c.Charset), "utf") {
		c.ToCharset = cmp.Or(c.ToCharset, c.Charset)
	}
	out, err := record.NewWriter(os.Stdout, format, c.ToCharset)
	if err != nil {
		return fmt.Errorf("--to-charset: %w", err)
	}
	count, err := c.copy(source, out)
	if err == nil && count.written > 0 {
		err = out.Close()
	}
	if err != nil {
		return err
	}
	if len(source.Unread) > 0 && count.written > 0 {
		remark("left out, since they are not read: %q", source.Unread)
	}
	for loss, games := range out.Lost() {
		remark("%s cannot hold %s (%d of %d games)%s", format, loss.Describe(), games, count.written, remedies[loss])
	}
	if count.refused > 0 {
		err = fmt.Errorf("%d of %d games could not be written as %s", count.refused, count.taken, format)
	}
	return errors.Join(gamesUnread(count.faulty, count.taken), err)
}

// copy writes the games that were asked for, and reports each that has a fault or does not fit.
func (c *convertCommand) copy(source *record.Source, out *record.Writer) (count tally, err error) {
	number := 0
	for game, problem := range source.All() {
		if number++; number < c.Number {
			continue
		}
		count.taken++
		if problem != nil {
			count.faulty++
			reportProblem(source, problem)
		}
		if problem == nil || c.Partial && game != nil {
			err := out.Add(game)
			if refusal, ok := errors.AsType[*record.Problem](err); ok {
				count.refused++
				refusal.Game = number
				remark("%v", refusal)
			} else if err != nil {
				return count, err
			} else {
				count.written++
			}
		}
		if number == c.Number {
			break
		}
	}
	return count, nil
}
