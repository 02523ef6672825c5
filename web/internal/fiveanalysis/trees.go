package fiveanalysis

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/kit"
)

// tree is a record as the analysis board holds it: stones and passes in depth-first order.
type tree struct {
	start
	Title  string        `json:"title"`
	Moves  []string      `json:"moves"`
	Depths []int32       `json:"depths"`
	Notes  map[int]notes `json:"notes"` // by index in Moves, and -1 for the start
}

type notes struct {
	Comment string            `json:"comment,omitempty"`
	Labels  map[string]string `json:"labels,omitempty"` // by point
}

// treeOf drops an opening's decisions, since the analysis board has no players.
func treeOf(g *record.Game) tree {
	t := tree{
		start: start{
			Game: g.Start.Variant, Size: g.Start.Size, Next: cmp.Or(g.Start.Next, rules.Black).String(),
			Black: listed(g.Start.Black), White: listed(g.Start.White),
		},
		Title: g.Title, Moves: []string{}, Depths: []int32{}, Notes: map[int]notes{},
	}
	if g.Black+g.White != "" {
		t.Title = strings.TrimSpace(g.Black + " – " + g.White + " " + g.Date)
	}
	t.note(-1, g.Notes)
	type place struct{ node, depth int32 }
	path := []place{{node: -1}}
	for _, node := range g.Nodes {
		at := path[node.Depth]
		if node.Action.IsMove() {
			_, move := game.Operation(node.Action.String()) // a picked offer is a stone like any other
			t.Moves, t.Depths = append(t.Moves, move), append(t.Depths, at.depth)
			at = place{int32(len(t.Moves) - 1), at.depth + 1}
		}
		t.note(int(at.node), node.Notes)
		path = append(path[:node.Depth+1], at)
	}
	return t
}

func (t *tree) note(node int, from *record.Notes) {
	if from == nil {
		return
	}
	// A move and the decisions after it share a position.
	n := t.Notes[node]
	if n.Comment != "" && from.Comment != "" {
		n.Comment += "\n"
	}
	if n.Comment += from.Comment; n.Labels == nil {
		n.Labels = map[string]string{}
	}
	for _, label := range from.Labels {
		n.Labels[label.At.String()] = label.Text
	}
	t.Notes[node] = n
}

func (p *pages) writeTree(r *kit.Request) error {
	body, done, err := p.takeTurn(r)
	if err != nil {
		return err
	}
	defer done()
	var t tree
	if json.Unmarshal(body, &t) != nil || len(t.Moves) != len(t.Depths) {
		return kit.ErrBadRequest
	}
	if len(t.Moves) > uploadMoves {
		return kit.ErrTooLarge
	}
	g, err := t.record()
	if err != nil {
		return err
	}
	done()
	if g.Start.Variant == "" {
		return sendRecord(r, "analysis", g, string(record.LostRules))
	}
	return sendRecord(r, "analysis", g)
}

func (t *tree) record() (*record.Game, error) {
	if _, err := t.begin(); err != nil {
		return nil, kit.ErrBadRequest
	}
	setup, _ := t.setup() // begin has checked it
	size := cmp.Or(t.Size, t.Game.Size())
	g := &record.Game{Start: setup, Title: t.Title, Notes: t.Notes[-1].record(size), Nodes: make([]record.Node, len(t.Moves))}
	g.Start.Size = size
	for i, text := range t.Moves {
		action, err := rules.ParseAction(text, size)
		if err != nil {
			return nil, kit.ErrBadRequest
		}
		g.Nodes[i] = record.Node{Action: action, Depth: t.Depths[i], Notes: t.Notes[i].record(size)}
	}
	// A file that named its rules and then broke them, as a study may, would not be read back.
	if g.Check() != nil {
		g.Start.Variant = ""
		if trouble, faulty := errors.AsType[*record.Problem](g.Check()); faulty && trouble.Move > 0 {
			return nil, kit.Refuse(http.StatusUnprocessableEntity, "illegal-study")
		}
	}
	return g, nil
}

func (n notes) record(size int) *record.Notes {
	if n.Comment == "" && len(n.Labels) == 0 {
		return nil
	}
	out := &record.Notes{Comment: n.Comment}
	for _, name := range slices.Sorted(maps.Keys(n.Labels)) {
		if at, err := rules.ParsePoint(name, size); err == nil {
			out.Labels = append(out.Labels, record.Label{At: at, Text: n.Labels[name]})
		}
	}
	return out
}

// listed spells points, and makes none [] and not null.
func listed(points []rules.Point) []string { return append([]string{}, five.Names(points)...) }
