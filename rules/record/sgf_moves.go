package record

import (
	"strings"

	"github.com/herna-hall/herna/rules"
)

func (t *sgfTree) next() rules.Colour {
	if t.at.moves%2 == 0 {
		return t.game.firstColour()
	}
	return t.game.firstColour().Other()
}

func (t *sgfTree) move(colour rules.Colour, value string) *Problem {
	if len(t.game.Nodes) == 0 && colour == rules.White {
		t.game.Start.Next = rules.White
	}
	size := t.size()
	at, ok := t.point(value)
	switch value = strings.TrimSpace(value); {
	case colour != t.next():
		return wrongColour(value, t.next())
	case ok:
		return t.add(stone(at))
	case value == "" || strings.EqualFold(value, "tt") || strings.EqualFold(value, "pass"):
		return t.add(pass)
	default:
		return offSGFBoard(value, size)
	}
}

func (t *sgfTree) add(a rules.Action) *Problem {
	if t.at.depth == MaxDepth || !t.spend(1) {
		return tooDeep()
	}
	t.at.node = t.grow(t.game, Node{Action: a, Depth: t.at.depth})
	t.at.depth++
	if a.IsMove() {
		t.at.moves++
	}
	return nil
}

// setUp adds a stone, or a rectangle of them, to the starting position.
func (t *sgfTree) setUp(p property) *Problem {
	if len(t.game.Nodes) > 0 || p.name == "AE" || t.forked {
		return problem(CodeUnsupported, p.name, "%s edits the board in the course of the game; stones can only be set up at its start", p.name)
	}
	size, stones := t.size(), &t.game.Start.Black
	if p.name == "AW" {
		stones = &t.game.Start.White
	}
	first, second, isRectangle := strings.Cut(p.value, ":")
	if !isRectangle {
		second = first
	}
	from, okFrom := t.point(first)
	to, okTo := t.point(second)
	if !okFrom || !okTo {
		return offSGFBoard(p.value, size)
	}
	for x := min(from.X, to.X); x <= max(from.X, to.X); x++ {
		for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
			if len(*stones) == size*size || !t.spend(1) {
				return problem(rules.CodeOccupied, p.value, "more stones are set up than the board has points")
			}
			*stones = append(*stones, rules.Point{X: x, Y: y})
		}
	}
	return nil
}

func wrongColour(value string, due rules.Colour) *Problem {
	return problem(CodeWrongColour, value, "it is %s's turn, but %s moves", due, due.Other())
}

func offSGFBoard(value string, size int) *Problem {
	return problem(rules.CodeOffBoard, value, "%.20q is not a point of the %d×%[2]d board", value, size)
}

// point also reads a point as plain moves have it, such as h8, which people type in place of two letters.
func (t *sgfTree) point(value string) (rules.Point, bool) {
	if at, ok := sgfPoint(value, t.size()); ok {
		return at, true
	}
	action, err := rules.ParseAction(strings.TrimSpace(value), rules.MaxSize)
	if err != nil || action.Kind != rules.Place || t.options.SkipI && action.At.X == columnI {
		return rules.Point{}, false
	}
	if t.options.SkipI && action.At.X > columnI {
		action.At.X--
	}
	return action.At, action.At.On(t.size())
}

// sgfPoint reads two letters: the column, and the row from the top.
func sgfPoint(value string, size int) (rules.Point, bool) {
	value = strings.TrimSpace(value)
	if len(value) != 2 || !isLetter(value[0]) || !isLetter(value[1]) {
		return rules.Point{}, false
	}
	p := rules.Point{X: int(value[0] | 0x20 - 'a'), Y: size - 1 - int(value[1]|0x20-'a')}
	return p, p.On(size)
}
