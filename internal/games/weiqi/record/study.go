package record

import (
	"slices"
	"strings"

	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Study is SGF with further lines and with comments, both as in game.Record.
func Study(variations [][]string, comments map[string]string) Writer {
	return func(g Game) (string, []string, error) {
		text, lost, err := SGF(g)
		if err != nil || len(variations)+len(comments) == 0 {
			return text, lost, err
		}
		roots, err := sgf.ReadSGF(strings.NewReader(text), "")
		if err != nil {
			return "", nil, err
		}
		for root := range roots {
			for _, line := range slices.Concat([][]string{weiqi.Names(g.Moves)}, variations) {
				if err := graft(root, g.Settings, line, comments); err != nil {
					return "", nil, err
				}
			}
			text = root.String()
		}
		return text, lost, nil
	}
}

func graft(node *sgf.SGFNode, s weiqi.Settings, line []string, comments map[string]string) error {
	points, err := weiqi.ParsePoints(line, s.Size)
	if err != nil {
		return err
	}
	for made, key, colour := 0, "", s.First; ; made, key, colour = made+1, key+line[made], colour.Other() {
		if comment := (sgf.SGFProperty{Name: "C", Value: comments[key]}); comment.Value != "" && !slices.Contains(node.Properties, comment) {
			node.Properties = append(node.Properties, comment)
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
