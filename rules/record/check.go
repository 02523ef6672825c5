package record

import (
	"slices"

	"github.com/herna-hall/herna/rules"
)

// arbiter accepts or refuses the actions of a tree as it is walked.
type arbiter interface {
	play(rules.Action) *Problem
	Undo() bool
}

// Check gives, as a *Problem, the first illegal action in any line of a game that
// was put together by hand. Read has already checked the games that it returns.
func (g *Game) Check() error {
	trouble := checkShape(g)
	if trouble == nil {
		trouble, _ = walkLegal(g, func(int, Node) {})
	}
	if trouble == nil {
		return nil
	}
	return trouble
}

// prune cuts from a game every illegal action with what follows it, and reports
// the first. The game is not usable if even its start is wrong.
func prune(g *Game) (first *Problem, usable bool) {
	kept := 0
	first, usable = walkLegal(g, func(i int, node Node) {
		if i != kept {
			g.setNode(kept, node)
		}
		kept++
	})
	if usable {
		g.keepNodes(kept)
	}
	return first, usable
}

// walkLegal visits the nodes that prune keeps.
func walkLegal(g *Game, visit func(int, Node)) (first *Problem, usable bool) {
	judge, trouble := newArbiter(g)
	if trouble != nil {
		return trouble, false
	}
	moves := []int{0} // by depth: how many moves lead there
	for i, node := range g.Tree() {
		depth := int(node.Depth)
		if depth >= len(moves) {
			continue // below a node that was cut
		}
		for len(moves) > depth+1 {
			moves = moves[:len(moves)-1]
			judge.Undo()
		}
		number := moves[depth] + 1
		if trouble := judge.play(node.Action); trouble != nil {
			if first == nil {
				first = trouble.atMove(number)
			}
			continue
		}
		if !node.Action.IsMove() {
			number--
		}
		moves = append(moves, number)
		visit(i, node)
	}
	return first, true
}

func newArbiter(g *Game) (arbiter, *Problem) {
	start := g.Start
	start.Size = g.size()
	if start.Variant == "" {
		start.Variant = rules.Freestyle // to check the size and the stones
	}
	game, err := rules.NewFrom(start)
	if err != nil {
		return nil, ruling(err, "")
	}
	if g.Start.Variant != "" && !g.Study {
		return byRules{game}, nil
	}
	judge := &byPoints{size: game.Size()}
	for _, p := range slices.Concat(start.Black, start.White) {
		judge.occupied[p.X][p.Y] = true
	}
	return judge, nil
}

type byRules struct{ *rules.Game }

func (j byRules) play(a rules.Action) *Problem {
	if err := j.Follow(a); err != nil {
		return ruling(err, a.String())
	}
	return nil
}

// byPoints checks what holds whatever the rules: a stone needs an empty point.
type byPoints struct {
	size     int
	occupied [rules.MaxSize][rules.MaxSize]bool
	line     []rules.Action
}

func (j *byPoints) play(a rules.Action) *Problem {
	switch {
	case a.Kind == rules.Pass:
	case a.Kind != rules.Place:
		return problem(rules.CodeWrongAction, a.String(), "%s belongs to an opening rule, but none is named", a)
	case !a.At.On(j.size):
		return offBoard(a.At, j.size)
	case j.occupied[a.At.X][a.At.Y]:
		return problem(rules.CodeOccupied, a.String(), "%s is occupied", a)
	default:
		j.occupied[a.At.X][a.At.Y] = true
	}
	j.line = append(j.line, a)
	return nil
}

func (j *byPoints) Undo() bool {
	last := j.line[len(j.line)-1]
	if last.Kind == rules.Place {
		j.occupied[last.At.X][last.At.Y] = false
	}
	j.line = j.line[:len(j.line)-1]
	return true
}

func offBoard(p rules.Point, size int) *Problem {
	return problem(rules.CodeOffBoard, p.String(), "%s is off the %d×%[2]d board", p, size)
}

// checkShape guards the writers against a Game that was put together wrongly.
func checkShape(g *Game) *Problem {
	size := g.size()
	deepest := int32(0)
	for _, node := range g.Tree() {
		switch {
		case node.Depth < 0 || node.Depth > deepest:
			return problem(CodeSyntax, node.Action.String(), "%s has no parent in the tree", node.Action)
		case node.Depth >= MaxDepth:
			return tooDeep()
		case node.Action.HasPoint() && !node.Action.At.On(size):
			return offBoard(node.Action.At, size)
		}
		deepest = node.Depth + 1
	}
	return checkSize(size, size)
}
