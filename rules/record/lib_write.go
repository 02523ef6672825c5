package record

import (
	"bufio"
	"strings"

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
	labels   map[int32]string // on the branch's own point
	encoder  *encoding.Encoder
}

type libRemark struct {
	branch int32
	text   string
}

func newLibrary(charset encoding.Encoding) *library {
	l := &library{
		encoder:  charset.NewEncoder(),
		comments: map[int32][]string{}, said: map[libRemark]bool{}, labels: map[int32]string{},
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
	labels := map[int32][]Label{} // they wait for the moves that they are shown on
	annotate := func(at int32, notes *Notes) {
		if notes != nil {
			l.comment(at, notes.Comment)
			labels[at] = append(labels[at], notes.Labels...)
		}
	}
	annotate(start, g.Notes)
	path := []int32{start}
	for _, node := range g.Tree() {
		at := path[node.Depth]
		if node.Action.IsMove() {
			at = l.follow(at, node.Action)
		}
		if node.marked {
			l.branch(at).marked = true
		}
		annotate(at, node.Notes)
		path = append(path[:node.Depth+1], at)
	}
	labelled = true
	for at, list := range labels {
		for _, label := range list {
			child := *l.link(at, libMove(stone(label.At)))
			if _, taken := l.labels[child]; child != 0 && !taken {
				l.labels[child] = label.Text
			}
			labelled = labelled && l.labels[child] == label.Text
		}
	}
	return labelled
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

func libMove(a rules.Action) byte {
	if a.Kind == rules.Pass {
		return 0
	}
	return byte((usualSize-1-a.At.Y)<<4 | (a.At.X + 1))
}

func (l *library) write(w *bufio.Writer) {
	put(w, libMagic, "\x03\x04", strings.Repeat("\xff", libHeaderSize-len(libMagic)-2))
	l.writeBranch(w, 0)
}

func (l *library) writeBranch(w *bufio.Writer, index int32) {
	node, comment, label := l.branch(index), strings.Join(l.comments[index], "\n"), l.labels[index]
	flags := flagIf(node.sibling != 0, libSibling) | flagIf(node.child == 0, libLeaf) | flagIf(node.marked, libMarked) |
		flagIf(comment != "", libComment) | flagIf(label != "", libExtension)
	_, _ = w.Write(append(w.AvailableBuffer(), node.move, flags)) // as in put
	if label != "" {
		put(w, "\x00\x01")
	}
	if comment != "" {
		l.putText(w, libTitleEnd+comment)
	}
	if label != "" {
		l.putText(w, label)
	}
	for child := node.child; child != 0; child = l.branch(child).sibling {
		l.writeBranch(w, child)
	}
}

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

var libEscapes = strings.NewReplacer("\n", "\r\n", "\x00", " ")

func (l *library) putText(w *bufio.Writer, text string) {
	text, _ = l.encoder.String(libEscapes.Replace(text)) // Writer.Add has tried every text
	put(w, text, "\x00\x00"[len(text)%2:])
}
