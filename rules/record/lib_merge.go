package record

import (
	"golang.org/x/text/encoding"

	"github.com/herna-hall/herna/rules"
)

// libBranch is a node of the one tree into which a library's games are merged.
// Links are indices, and 0, the root, also stands for none.
type libBranch struct {
	child, sibling int32
	move           byte
	marked         bool
}

type library struct {
	branches pages[libBranch]
	comments map[int32][]string // paragraphs
	said     map[libRemark]bool
	labels   pages[string] // by branch, on its own point; as long as the last one needs
	encoder  *encoding.Encoder
}

type libRemark struct {
	branch int32
	text   string
}

func newLibrary(charset encoding.Encoding) *library {
	l := &library{
		encoder:  charset.NewEncoder(),
		comments: map[int32][]string{}, said: map[libRemark]bool{},
	}
	l.branches.add(libBranch{})
	return l
}

func (l *library) branch(index int32) *libBranch { return l.branches.at(int(index)) }

// merge adds a game, and reports whether each of its labels found a place.
func (l *library) merge(g *Game) (labelled bool) {
	var start int32
	for _, node := range g.setUpAsMoves(nil) {
		start = l.follow(start, node.Action)
	}
	type position struct {
		at     int32
		labels []Label
	}
	var waiting []position // for the moves that their labels are shown on
	annotate := func(at int32, notes *Notes) {
		if notes != nil {
			l.comment(at, notes.Comment)
			if notes.Labels != nil {
				waiting = append(waiting, position{at, notes.Labels})
			}
		}
	}
	annotate(start, g.Notes)
	path := []int32{start}
	for _, node := range g.Tree() {
		at := path[node.Depth]
		if node.Action.IsMove() {
			at = l.follow(at, node.Action)
		}
		if node.Marked {
			l.branch(at).marked = true
		}
		annotate(at, node.Notes)
		path = append(path[:node.Depth+1], at)
	}
	labelled = true
	for _, p := range waiting {
		for _, label := range p.labels {
			child := int(*l.link(p.at, libMove(stone(label.At))))
			for l.labels.length <= child {
				l.labels.add("")
			}
			if child != 0 && l.label(child) == "" {
				*l.labels.at(child) = label.Text
			}
			labelled = labelled && l.label(child) == label.Text
		}
	}
	return labelled
}

func (l *library) label(index int) string {
	if index >= l.labels.length {
		return ""
	}
	return *l.labels.at(index)
}

// link gives the link to the child that makes a move, or else the empty one after the last child.
func (l *library) link(parent int32, move byte) *int32 {
	link := &l.branch(parent).child
	for *link != 0 && l.branch(*link).move != move {
		link = &l.branch(*link).sibling
	}
	return link
}

// follow finds or adds the child of a node that makes a move.
func (l *library) follow(parent int32, a rules.Action) int32 {
	link := l.link(parent, libMove(a))
	if *link == 0 {
		*link = int32(l.branches.add(libBranch{move: libMove(a)}))
	}
	return *link
}

// comment keeps what every game says about a position, each text once.
func (l *library) comment(at int32, text string) {
	if remark := (libRemark{at, text}); text != "" && !l.said[remark] {
		l.said[remark], l.comments[at] = true, append(l.comments[at], text)
	}
}
