package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/cli/judge"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rules/record"
)

// input is a file that has been opened.
type input struct {
	io.Reader
	io.Closer
	name string // empty for standard input and for arguments
	// module is its game, if that reads its own files. Without one it is of the family five.
	module *game.Module
}

// take opens the file of that name, or standard input for "-".
func (f *recordFlags) take(name string) (input, error) {
	if name == "-" {
		return f.inputOf(io.NopCloser(os.Stdin), ""), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return input{}, err
	}
	return f.inputOf(file, name), nil
}

func (f *recordFlags) inputOf(from io.ReadCloser, name string) input {
	buffered := bufio.NewReaderSize(from, games.HeadBytes)
	in := input{buffered, from, name, games.WithFiles(f.Game)}
	if f.Game == "" {
		head, _ := buffered.Peek(games.HeadBytes) // a failure comes again to whoever reads on
		in.module = games.Claimant(head)
		if other := games.Lookalike(head); in.module == nil && other != nil {
			remark("this file could be of five-in-a-row or of %s, and is read as five-in-a-row; --game %[1]s or --game gomoku settles it", other.Name)
		}
	}
	return in
}

// eachGame visits the games of a module's file, or the one of a number, and reports their faults.
func (f *recordFlags) eachGame(in input, only int, visit func(number int, r game.Record, whole bool) error) error {
	if _, err := in.module.Complete(game.Spec{Opening: f.Opening}, nil); err != nil {
		return fmt.Errorf("--opening: %w", err)
	}
	files := in.module.Files
	if lookalike, ok := files.(game.Lookalike); ok {
		files = lookalike.With(f.Size, f.SkipI)
	} else if f.Size != 0 && f.Size != in.module.Size || f.SkipI {
		return fmt.Errorf("--size and --skip-i do not apply to %s", in.module.Name)
	}
	number, taken, faulty := 0, 0, 0
	noteUnclosed := sync.OnceFunc(func() { remark(game.UnclosedNote) })
	for r, err := range files.Open(in, f.Charset) {
		if fault, _ := errors.AsType[*game.Fault](err); err != nil && (fault == nil || fault.Game == 0) {
			return err
		}
		if number++; only != 0 && number != only {
			continue
		}
		if taken++; err != nil {
			faulty++
			remark("%v", err)
		} else if r.Unclosed {
			noteUnclosed()
		}
		if r.Play == nil {
			continue
		}
		if err := visit(number, r, err == nil); err != nil {
			return err
		}
	}
	if taken == 0 {
		return fmt.Errorf("--number is %d, but the file's games are 1 to %d", only, number)
	}
	return gamesUnread(faulty, taken)
}

func (c *judgeCommand) ruleByModule(in input) error {
	if c.Why != "" {
		return fmt.Errorf("--why explains fouls, and %s has none", in.module.Name)
	}
	return c.eachGame(in, 0, func(number int, r game.Record, _ bool) error {
		if number > 1 {
			fmt.Printf("\nGame %d\n", number)
		}
		_, err := fmt.Print(judge.Show(r.Play))
		return err
	})
}

func (c *convertCommand) convertByModule(in input) error {
	format := in.module.Format(c.To)
	if format == nil {
		return fmt.Errorf("%s cannot hold games of %s", c.To, in.module.Name)
	}
	out, lost, written, refused := bufio.NewWriter(os.Stdout), map[string]int{}, 0, 0
	err := c.eachGame(in, c.Number, func(number int, r game.Record, whole bool) error {
		if !whole && !c.Partial {
			return nil
		}
		losses, err := format.Write(out, r)
		if errors.Is(err, game.ErrUnfit) {
			refused++
			remark("game %d: %s cannot hold a set-up position", number, c.To)
			return nil
		}
		if format.Studies && r.Original != "" {
			r.Unread = slices.DeleteFunc(r.Unread, func(loss string) bool { return record.Loss(loss) != record.LostLetters })
		}
		for _, loss := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(losses, format.Drops(r), r.Unread)))) {
			lost[loss]++
		}
		written++
		return err
	})
	for _, loss := range slices.Sorted(maps.Keys(lost)) {
		if record.Loss(loss) == record.LostLetters {
			remark("some names could not be decoded, and are damaged; give the file's character set, as in --charset windows-1252")
		} else {
			remark("left out: %s (%d of %d games)", record.Loss(loss).Describe(), lost[loss], written)
		}
	}
	if refused > 0 {
		err = errors.Join(err, fmt.Errorf("%d of %d games could not be written as %s", refused, refused+written, c.To))
	}
	return errors.Join(err, out.Flush())
}
