package fiveanalysis

import (
	"cmp"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/studytree"
)

// tree is a record as the analysis board holds it: its actions in depth-first order.
type tree struct {
	start
	About  studytree.About         `json:"about"`
	Moves  []string                `json:"moves"`
	Depths []int32                 `json:"depths"`
	Notes  map[int]studytree.Notes `json:"notes"` // by index in Moves, and -1 for the start
}

func treeOf(g *record.Game, unread []string) tree {
	t := tree{
		start: start{
			Game: g.Start.Variant, Size: g.Start.Size, Next: cmp.Or(g.Start.Next, rules.Black).String(),
			Black: listed(g.Start.Black), White: listed(g.Start.White),
		},
		About: studytree.About{
			Title: g.Title, Black: g.Black, White: g.White, Event: g.Event, Site: g.Site, Date: g.Date,
			TimeControl: g.TimeControl, Result: g.Result, End: g.End,
		},
		Moves: []string{}, Depths: []int32{}, Notes: map[int]studytree.Notes{},
	}
	if g.Start.Opening != rules.NoOpening {
		t.Opening = g.Start.Opening
	}
	t.note(-1, record.Node{Notes: g.Notes})
	for i, node := range g.Nodes {
		t.Moves, t.Depths = append(t.Moves, node.Action.String()), append(t.Depths, node.Depth)
		t.note(i, node)
	}
	if g.Study && t.Opening != "" { // its moves need not keep to the rule
		t.Opening, t.About.Dropped = "", []string{string(record.LostOpening)}
	}
	t.About.Dropped = append(t.About.Dropped, unread...)
	// The page takes a record without rules for renju, which would end some of gomoku at a foul.
	if t.Game == "" && t.Size == rules.Renju.Size() && !t.allows(rules.Renju, g.Moves()) && t.allows(rules.Gomoku, g.Moves()) {
		t.Game = rules.Gomoku
	}
	return t
}

// free gives a record's tree without its opening rule and decisions, and names what that loses.
func (t *tree) free(g *record.Game) (freed *tree, lost []string) {
	freed = &tree{start: t.start, About: t.About, Notes: map[int]studytree.Notes{}}
	freed.Opening = ""
	freed.note(-1, record.Node{Notes: g.Notes})
	type place struct{ node, depth int32 }
	path := []place{{node: -1}}
	for _, node := range g.Nodes {
		at := path[node.Depth]
		if node.Action.IsMove() {
			_, move := game.Operation(node.Action.String()) // a picked offer is a stone like any other
			freed.Moves, freed.Depths = append(freed.Moves, move), append(freed.Depths, at.depth)
			at = place{int32(len(freed.Moves) - 1), at.depth + 1}
		} else {
			node.Spent = 0
		}
		freed.note(int(at.node), node)
		path = append(path[:node.Depth+1], at)
	}
	if len(freed.Moves) < len(g.Nodes) {
		lost = append(lost, string(record.LostDecisions))
	}
	return freed, append(lost, string(record.LostOpening))
}

// note adds to what is there, since a move and the decisions after it share a position.
func (t *tree) note(index int, from record.Node) {
	if from.Notes == nil && !from.Marked && from.Spent == 0 {
		return
	}
	n, said := t.Notes[index], cmp.Or(from.Notes, &record.Notes{})
	if n.Comment != "" && said.Comment != "" {
		n.Comment += "\n"
	}
	n.Comment += said.Comment
	for _, label := range said.Labels {
		n.Labels = append(n.Labels, [2]string{label.At.String(), label.Text})
	}
	n.Marked, n.SpentMs = n.Marked || from.Marked, n.SpentMs+from.Spent.Milliseconds()
	t.Notes[index] = n
}

// listed spells points, and makes none [] and not null.
func listed(points []rules.Point) []string { return append([]string{}, five.Names(points)...) }
