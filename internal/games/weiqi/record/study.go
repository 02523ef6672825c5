package record

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Study is SGF with a record's variations, comments and marks.
func Study(r game.Record) Writer {
	return func(g Game) (string, []string, error) {
		text, lost, err := SGF(g)
		if err != nil || len(r.Variations)+len(r.Comments)+len(r.Marks) == 0 {
			return text, lost, err
		}
		roots, err := sgf.ReadSGF(strings.NewReader(text), "")
		if err != nil {
			return "", nil, err
		}
		for root := range roots {
			noted := map[*sgf.SGFNode]bool{}
			for _, line := range slices.Concat([][]string{weiqi.Names(g.Moves)}, r.Variations) {
				if err := graft(root, g.Settings, line, r, noted); err != nil {
					return "", nil, err
				}
			}
			text = root.String()
		}
		return text, lost, nil
	}
}

func graft(node *sgf.SGFNode, s weiqi.Settings, line []string, r game.Record, noted map[*sgf.SGFNode]bool) error {
	points, err := weiqi.ParsePoints(line, s.Size)
	if err != nil {
		return err
	}
	for made, key, colour := 0, "", s.First; ; made, key, colour = made+1, key+line[made], colour.Other() {
		if !noted[node] {
			noted[node], node.Properties = true, slices.Concat(node.Properties, properties("C", r.Comments[key]), marksOf(r.Marks[key], s.Size))
		}
		if made == len(points) {
			return nil
		}
		move := list(initial(colour), s.Size, points[made])
		next := slices.IndexFunc(node.Children, func(child *sgf.SGFNode) bool { return slices.Contains(child.Properties, move[0]) })
		if next < 0 {
			next, node.Children = len(node.Children), append(node.Children, &sgf.SGFNode{Properties: move})
		}
		node = node.Children[next]
	}
}

// marksOf keeps the values of one property together, as SGF wants them.
func marksOf(labels map[string]string, size int) (marks []sgf.SGFProperty) {
	for name, label := range labels {
		at, err := weiqi.ParsePoint(name, size)
		if err != nil || at == weiqi.Pass {
			continue
		}
		letters := list("LB", size, at)[0].Value
		mark := sgf.SGFProperty{Name: "LB", Value: letters + ":" + label}
		for property, shape := range shapes {
			if shape == label {
				mark = sgf.SGFProperty{Name: property, Value: letters}
			}
		}
		marks = append(marks, mark)
	}
	slices.SortFunc(marks, func(a, b sgf.SGFProperty) int { return strings.Compare(a.Name+a.Value, b.Name+b.Value) })
	return marks
}
