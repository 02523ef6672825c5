package record

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"
)

// SGFNode is a node of SGF as it was written, for the games that this package does not know.
type SGFNode struct {
	Properties []SGFProperty
	Children   []*SGFNode // the main line first
	Line       int        // of the file
	Unclosed   bool       // of a root: as in File
}

// SGFProperty is one value of a property, unescaped; a list of values gives several.
type SGFProperty struct{ Name, Value string }

// mostTreeItems bounds the nodes and values of one game, and so its memory.
const mostTreeItems = 1_000_000

// ReadSGF yields the root of each game, with the tolerance and the character sets of Read.
// A damaged game comes as far as it was read, beside its problem. An error is for the whole file.
func ReadSGF(from io.Reader, charset string) (iter.Seq2[*SGFNode, *Problem], error) {
	set, trouble := characterSet(charset)
	if trouble != nil {
		return nil, trouble
	}
	raw, err := readAll(from, maxBytes)
	if err != nil {
		return nil, err
	}
	r := &reader{options: Options{Charset: charset}, charset: set}
	text := r.decodeFile(raw)
	return func(yield func(*SGFNode, *Problem) bool) {
		scan := &sgfScanner{text: text}
		stray := strayNodes(scan.skipToTree())
		for scan.peek() == '(' {
			scan.pos++
			above := &SGFNode{}
			open, trouble := r.growTree(scan, above)
			line := scan.line()
			scan.skipTree(open)
			if trouble, stray = cmp.Or(trouble, stray, strayNodes(scan.skipToTree())), nil; trouble != nil {
				trouble.Line = line
			}
			above.Children[0].Unclosed, r.file.Unclosed = r.file.Unclosed, false
			if !yield(above.Children[0], trouble) {
				return
			}
		}
	}, nil
}

// growTree reads from just inside a game's first bracket. With a problem, it tells how many brackets are open.
func (r *reader) growTree(scan *sgfScanner, at *SGFNode) (int, *Problem) {
	forks, start, varied := []*SGFNode{at}, scan.pos, false
	for opened, items := 0, 0; len(forks) > 0; {
		var trouble *Problem
		switch scan.skipDebris() {
		case ';':
			scan.pos++
			node := newSGFNode(scan.line())
			trouble = r.fillNode(scan, node)
			if opened > 0 && node.Has("GM", "FF") {
				return 0, r.endBefore(scan, start, opened, len(forks), varied)
			}
			at.Children, at = append(at.Children, node), node
			if items += 1 + len(node.Properties); items > mostTreeItems {
				trouble = problem(CodeTooLarge, "", "a game has more than %d nodes and values", mostTreeItems)
			}
		case '(':
			opened = scan.pos
			scan.pos++
			if forks = append(forks, at); len(forks) > MaxDepth+1 {
				trouble = tooDeep()
			}
		case ')':
			scan.pos++
			at, forks, varied = forks[len(forks)-1], forks[:len(forks)-1], true
		default:
			if scan.pos == len(scan.text) {
				return 0, r.endUnclosed(scan.text[start:], len(forks), varied)
			}
			trouble = scan.stuck()
		}
		if trouble != nil {
			return len(forks), trouble
		}
	}
	return 0, nil
}

// newSGFNode has room for one value and one child, which is all that most nodes have, in a single allocation.
func newSGFNode(line int) *SGFNode {
	room := new(struct {
		node     SGFNode
		property [1]SGFProperty
		child    [1]*SGFNode
	})
	room.node = SGFNode{Properties: room.property[:0], Children: room.child[:0], Line: line}
	return &room.node
}

func (r *reader) fillNode(scan *sgfScanner, node *SGFNode) *Problem {
	var few [4]property
	properties, trouble := scan.node(few[:0])
	for _, p := range properties {
		node.Properties = append(node.Properties, SGFProperty{p.name, p.value})
		trouble = cmp.Or(trouble, r.checkClosed(p.value, '[', ']'))
	}
	return trouble
}

// Has reports whether the node has one of the properties.
func (n *SGFNode) Has(names ...string) bool {
	return slices.ContainsFunc(n.Properties, func(p SGFProperty) bool { return slices.Contains(names, p.Name) })
}

// String writes the game that begins with this node.
func (n *SGFNode) String() string {
	var text strings.Builder
	n.write(&text)
	return text.String() + "\n"
}

var sgfValue = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

func (n *SGFNode) write(text *strings.Builder) {
	const nodesInLine = 12
	text.WriteByte('(')
	for count := 0; ; count, n = count+1, n.Children[0] {
		if count%nodesInLine == 1 {
			text.WriteByte('\n')
		}
		text.WriteByte(';')
		for i, p := range n.Properties {
			if i == 0 || p.Name != n.Properties[i-1].Name {
				text.WriteString(p.Name)
			}
			text.WriteByte('[')
			_, _ = sgfValue.WriteString(text, p.Value) // a Builder never fails
			text.WriteByte(']')
		}
		if len(n.Children) != 1 {
			break
		}
	}
	for _, child := range n.Children {
		text.WriteByte('\n')
		child.write(text)
	}
	text.WriteByte(')')
}
