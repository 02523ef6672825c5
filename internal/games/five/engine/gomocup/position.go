package gomocup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

// The bits of INFO rule.
const (
	ruleExact = 1
	ruleRenju = 4
)

func (b *brain) start(argument string) error {
	size, err := strconv.Atoi(argument)
	if err != nil || size < board.MinSize || size > board.MaxSize {
		return fmt.Errorf("START needs a size from %d to %d", board.MinSize, board.MaxSize)
	}
	if b.engine == nil {
		b.engine = engine.New(b.table, b.Seed)
	}
	b.size, b.stones = size, nil
	b.wind()
	// The rule is told later, with the clock running, so build every rule's tables now.
	for _, rule := range []board.Rule{board.Freestyle, board.Exact, board.Renju} {
		board.New(rule, size)
	}
	return nil
}

func (b *brain) variant() (rules.Variant, error) {
	switch {
	case b.size == 0:
		return "", errNotStarted
	case b.rule&^(ruleExact|ruleRenju) != 0:
		return "", fmt.Errorf("rule %d is not supported: use 0, 1 or 4", b.rule)
	case b.rule&ruleRenju != 0:
		return rules.Renju, nil
	case b.rule&ruleExact != 0:
		return rules.Gomoku, nil
	}
	return rules.Freestyle, nil
}

// board sets out the stones with us to move. We are Black unless the opponent has more.
func (b *brain) board() (*board.Board, error) {
	variant, err := b.variant()
	if err != nil {
		return nil, err
	}
	lead := 0
	for _, s := range b.stones {
		if lead--; s.own {
			lead += 2
		}
	}
	us, position := board.Black, board.New(engine.RuleOf(variant), b.size)
	if lead < 0 {
		us = board.White
	}
	for _, s := range b.stones {
		if s.own {
			position.Put(us, s.at)
		} else {
			position.Put(us.Other(), s.at)
		}
	}
	position.SetTurn(us)
	return position, nil
}

func (b *brain) effort() engine.Effort {
	const margin = 12 * time.Millisecond // for the pipe and the manager's scheduler
	limit := b.turn - b.turn/20 - margin
	if b.left >= 0 {
		limit = min(limit, game.Allot(b.left, 0))
	}
	return engine.Effort{Level: b.Level, Nodes: b.Nodes, Time: max(limit-time.Since(b.asked), time.Millisecond)}
}

// lavish reports whether time saved on a move would be lost: the match's clock has more than enough.
func (b *brain) lavish() bool { return b.left < 0 || b.turn < game.Allot(b.left, 0)/2 }

func (b *brain) move(ctx context.Context) (string, error) {
	position, err := b.board()
	if err != nil {
		return "", err
	}
	if position.Vacant() == 0 {
		return "", errors.New("the board is full")
	}
	b.engine.Lavish = b.lavish()
	p := b.engine.Move(ctx, position, nil, b.effort())
	b.charge()
	if p == board.Pass { // the protocol has no pass, so Black must foul
		p = position.Empties(nil)[0]
	}
	b.stones = append(b.stones, stone{p, true})
	return formatPoint(p.X(), p.Y()), nil
}

func formatPoint(x, y int) string { return fmt.Sprintf("%d,%d", x, y) }

func parsePoint(text string, size int) (x, y int, err error) {
	column, row, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	if errX != nil || errY != nil || min(x, y) < 0 || max(x, y) >= size {
		return 0, 0, fmt.Errorf("%q is not a point of the board", text)
	}
	return x, y, nil
}

// find reads a point, and gives the index of the stone on it or -1.
func (b *brain) find(text string) (board.Point, int, error) {
	if b.size == 0 {
		return 0, 0, errNotStarted
	}
	x, y, err := parsePoint(text, b.size)
	return board.At(x, y), slices.IndexFunc(b.stones, func(s stone) bool { return s.at == board.At(x, y) }), err
}

func (b *brain) put(text string, own bool) error {
	p, i, err := b.find(text)
	if err == nil && i >= 0 {
		err = fmt.Errorf("%s is occupied", text)
	}
	if err == nil {
		b.stones = append(b.stones, stone{p, own})
	}
	return err
}

func (b *brain) takeBack(text string) error {
	_, i, err := b.find(text)
	if err == nil && i < 0 {
		err = fmt.Errorf("%s is empty", text)
	}
	if err == nil {
		b.stones = slices.Delete(b.stones, i, i+1)
	}
	return err
}

// setUp replaces the position, or leaves it as it was if a line is bad.
func (b *brain) setUp(lines []string) (err error) {
	before := b.stones
	b.stones = nil
	for _, line := range lines {
		i := strings.LastIndexByte(line, ',')
		if who := strings.TrimSpace(line[i+1:]); i < 0 || who != "1" && who != "2" {
			err = fmt.Errorf("%q is not x,y,1 or x,y,2", line)
		} else {
			err = b.put(line[:i], who == "1")
		}
		if err != nil {
			b.stones = before
			return err
		}
	}
	return nil
}

// swap2 takes one turn of the opening. Its answer is the stones placed, or SWAP for none.
func (b *brain) swap2(ctx context.Context, lines []string) (string, error) {
	game, err := b.swap2Game(lines)
	if err != nil {
		return "", err
	}
	var placed []string
	for us := game.Prompt().Player; game.Prompt().Player == us; {
		effort := b.effort()
		effort.Time /= 2
		action := b.engine.Decide(ctx, game, effort)
		if err := game.Apply(action); err != nil {
			return "", err
		}
		if action.Kind == rules.Place {
			placed = append(placed, formatPoint(action.At.X, action.At.Y))
		}
	}
	b.charge()
	if placed == nil {
		return "SWAP", nil
	}
	return strings.Join(placed, " "), nil
}

func (b *brain) swap2Game(lines []string) (*rules.Game, error) {
	variant, err := b.variant()
	if err != nil {
		return nil, err
	}
	if n := len(lines); n != 0 && n != 3 && n != 5 || b.size != variant.Size() {
		return nil, fmt.Errorf("SWAP2BOARD needs 0, 3 or 5 stones on a board of %d", variant.Size())
	}
	game, err := rules.New(variant, rules.Swap2)
	if err != nil {
		return nil, err
	}
	for i, line := range lines {
		x, y, err := parsePoint(line, b.size)
		if err == nil && i == 3 {
			err = game.Apply(rules.Action{Kind: rules.Choose, Choice: rules.ChooseAddTwo})
		}
		if err == nil {
			err = game.Apply(rules.Action{Kind: rules.Place, At: rules.Point{X: x, Y: y}})
		}
		if err != nil {
			return nil, err
		}
	}
	return game, nil
}
