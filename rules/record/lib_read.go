package record

import (
	"strings"

	"github.com/herna-hall/herna/rules"
)

func (r *reader) readLib(data string) {
	var body string
	if body, r.fatal = libBody(data); r.fatal != nil {
		return
	}

	// A first pass refuses too large a tree before any of it is built.
	count := 0
	for node := range libNodes(body) {
		count++
		if r.visit == nil {
			r.libString(node.comment)
			r.libString(node.label)
		}
	}
	if !r.spend(count) || r.visit == nil {
		r.games++
		return
	}
	if r.packs {
		count = min(count, wholeNodes)
	}
	g := &Game{Start: rules.Setup{Size: usualSize}, Nodes: make([]Node, 0, count)}
	r.finish(g, 0, r.buildLibTree(g, body))
}

func (r *reader) buildLibTree(g *Game, body string) *Problem {
	path := []int{-1} // the nodes that lead to the current position, the start first
	var forks []int32 // lengths of path to return to
	first := true
	forked, awaited := false, false // a line has ended at a fork; and the next has not begun
	for node := range libNodes(body) {
		if node.flags&libSibling != 0 {
			forks = append(forks, int32(len(path)))
		}
		action, onBoard := libAction(node.move)
		switch parent := path[len(path)-1]; {
		case node.cut:
			return problem(CodeSyntax, "", "the file ends in the middle of a node").atMove(len(path))
		case node.flags&libNoMove != 0 || first && node.move == 0:
		case !onBoard:
			return notAPoint(node.move).atMove(len(path))
		case len(path) > MaxDepth:
			return tooDeep()
		default:
			if label := r.libString(node.label); label != "" && action.HasPoint() {
				notes := g.notesAt(parent)
				notes.Labels = append(notes.Labels, Label{action.At, label})
			}
			path = append(path, r.grow(g, Node{Action: action, Depth: int32(len(path) - 1), Marked: node.flags&libMarked != 0}))
		}
		r.comment(g, path[len(path)-1], r.libString(node.comment))
		if awaited = node.flags&libLeaf != 0 && len(forks) > 0; awaited {
			last := len(forks) - 1
			path, forks, forked = path[:forks[last]], forks[:last], true
		}
		first = false
	}
	// The format has no end mark, and a file of one position does not even end its line.
	if awaited || forked && len(forks) > 0 {
		return problem(CodeSyntax, "", "the file is cut short: it announces a variation that is missing")
	}
	return nil
}

func libAction(move byte) (rules.Action, bool) {
	if move == 0 {
		return pass, true
	}
	p := rules.Point{X: int(move&0x0F) - 1, Y: usualSize - 1 - int(move>>4)}
	return stone(p), p.On(usualSize)
}

func (r *reader) libString(raw string) string {
	if raw == "" {
		return ""
	}
	if r.options.Charset != "" || !isASCII(raw) { // a library may have a label on each of its moves
		raw = r.decode(raw, r.charset.NewDecoder())
	}
	return strings.ReplaceAll(strings.Trim(tidy(raw), libTitleEnd), libTitleEnd, "\n")
}
