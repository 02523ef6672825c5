package main

import (
	"cmp"
	"errors"
	"fmt"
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
	if c.Opening != "" && c.Game == "" {
		c.Game = string(rules.Renju)
	}
	source, err := c.record()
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

func (c *judgeCommand) record() (*record.Source, error) {
	if len(c.Moves) == 0 {
		return nil, errors.New(`give moves, as in herna judge "h8 i9 j10", or a file, or --jsonl`)
	}
	if name := c.Moves[0]; len(c.Moves) == 1 {
		if _, err := os.Stat(name); err == nil || name == "-" {
			return c.openFile(name)
		}
	}
	text := strings.Join(c.Moves, " ")
	source, err := c.open(strings.NewReader(text))
	if p, ok := errors.AsType[*record.Problem](err); ok && p.Code == record.CodeNoGames {
		return nil, fmt.Errorf("%.60q is neither a file nor moves such as h8 i9", text)
	}
	return source, err
}
