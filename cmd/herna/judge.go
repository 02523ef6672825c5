package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/herna-hall/herna/internal/cli/judge"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

type judgeCommand struct {
	Moves []string `arg:"" optional:"" sep:"none" help:"Moves such as \"h8 i9 j10\", a record's file name, or - for standard input. Ruled as renju unless the record or --game says otherwise."`
	JSONL bool     `name:"jsonl" help:"Answer questions in JSON from standard input, one a line."`
	Why   string   `help:"Explain why this point is or is not forbidden to Black in the final position." placeholder:"POINT"`
	recordFlags
}

func (c *judgeCommand) Run() error {
	if c.JSONL {
		if len(c.Moves) > 0 {
			return errors.New("--jsonl reads standard input: herna judge --jsonl < FILE")
		}
		return judge.Serve(os.Stdin, os.Stdout)
	}
	in, typed, err := c.input()
	if err != nil {
		return err
	}
	defer in.Close()
	if in.module != nil {
		return c.ruleByModule(in)
	}
	if c.Opening != "" && c.Game == "" {
		c.Game = string(rules.Renju)
	}
	source, err := c.openInput(in)
	if p, ok := errors.AsType[*record.Problem](err); ok && p.Code == record.CodeNoGames && typed != "" {
		return fmt.Errorf("%.60q is neither a file nor moves such as h8 i9", typed)
	}
	if err != nil {
		return err
	}
	number, faulty, illegal := 0, 0, 0
	for game, problem := range source.All() {
		if number++; problem != nil {
			faulty++
			reportProblem(source, problem)
		}
		if game == nil {
			continue
		}
		if source.Count > 1 {
			fmt.Printf("\nGame %d\n", number)
		}
		game.Start.Variant = cmp.Or(game.Start.Variant, rules.Renju)
		if err := c.rule(game, number); err != nil {
			illegal++
			remark("%v", err)
		}
	}
	if illegal > 0 {
		err = fmt.Errorf("%d of %d games could not be ruled on in full", illegal, source.Count)
	}
	return errors.Join(gamesUnread(faulty, source.Count), err)
}

func (c *judgeCommand) rule(game *record.Game, number int) error {
	play, err := game.Replay()
	if play == nil {
		return fmt.Errorf("game %d: %w", number, err)
	}
	fmt.Print(judge.Board(play), "\n", judge.Ruling(play))
	if err != nil {
		return fmt.Errorf("game %d, move %d: %w", number, len(play.Moves())+1, err)
	}
	if c.Why == "" {
		return nil
	}
	text, err := judge.Why(play, c.Why)
	fmt.Print(text)
	return err
}

// input is the file that the arguments name, or else they themselves, as typed.
func (c *judgeCommand) input() (in input, typed string, err error) {
	if len(c.Moves) == 0 {
		return in, "", errors.New(`give moves, as in herna judge "h8 i9 j10", or a file, or --jsonl`)
	}
	if name := c.Moves[0]; len(c.Moves) == 1 {
		if _, err := os.Stat(name); err == nil || name == "-" {
			in, err = c.take(name)
			return in, "", err
		}
	}
	typed = strings.Join(c.Moves, " ")
	return c.inputOf(io.NopCloser(strings.NewReader(typed)), ""), typed, nil
}
