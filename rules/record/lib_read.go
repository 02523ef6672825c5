package record

import (
	"fmt"
	"iter"
	"strings"

	"github.com/herna-hall/herna/rules"
)

const libMagic = "\xffRenLib\xff"

const libHeaderSize = 20

// The flags of a RenLib node.
const (
	libSibling    = 0x80 // another move from the same position follows this one's subtree
	libLeaf       = 0x40
	libOldComment = 0x20
	libMarked     = 0x10
	libComment    = 0x08
	libNoMove     = 0x02
	libExtension  = 0x01
)

// libTitleEnd parts a comment's one-line title from its body.
const libTitleEnd = "\x08"

type libNode struct {
	move, flags    byte
	comment, label string
	cut            bool // the file ends inside this node
}

// libNodes yields the nodes that follow the header. A stray last byte is ignored.
func libNodes(data string) iter.Seq[libNode] {
	return func(yield func(libNode) bool) {
		for rest := data; len(rest) >= 2; {
			node := libNode{move: rest[0], flags: rest[1]}
			rest = rest[2:]
			hasLabel := false
			if node.flags&libExtension != 0 {
				if node.cut = len(rest) < 2; !node.cut {
					hasLabel, rest = rest[1]&1 != 0, rest[2:]
				}
			}
			if node.flags&(libComment|libOldComment) != 0 && !node.cut {
				node.comment, rest, node.cut = libText(rest, node.flags&libComment == 0)
			}
			if hasLabel && !node.cut {
				node.label, rest, node.cut = libText(rest, false)
			}
			if !yield(node) || node.cut {
				return
			}
		}
	}
}

// libText reads pairs of bytes up to one that holds a zero, or in the old form a top bit.
func libText(data string, old bool) (text, rest string, cut bool) {
	for i := range len(data) &^ 1 {
		if b := data[i]; b == 0 || old && b >= 0x80 {
			return data[:i], data[i|1+1:], false
		}
	}
	return "", "", true
}

// isLib also knows the oldest libraries, which have no header and begin with h8. That
// is an x, so they must also have a byte that no text has, and begin with nodes that are moves.
func isLib(data string) bool {
	const h8, enough = "\x78", 256
	head := data[:min(len(data), enough)]
	if !strings.HasPrefix(head, h8) || span(head, func(c byte) bool { return !isControl(c) }) == len(head) {
		return strings.HasPrefix(data, libMagic) || data == h8+string(rune(libLeaf))
	}
	for node := range libNodes(head) {
		if _, onBoard := libAction(node.move); !onBoard {
			return false
		}
	}
	return true
}

// libBody gives what follows the header, if there is one.
func libBody(data string) (string, *Problem) {
	if !strings.HasPrefix(data, libMagic) {
		return data, nil
	}
	if len(data) < libHeaderSize {
		return "", problem(CodeSyntax, "", "the RenLib header is cut short")
	}
	if major, minor := data[8], data[9]; major > 3 || major == 3 && minor > 4 {
		version := fmt.Sprint(major, ".", minor)
		return "", problem(CodeUnsupported, version, "RenLib files are known up to version 3.4, and this is %s", version)
	}
	return data[libHeaderSize:], nil
}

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
			path = append(path, r.grow(g, Node{Action: action, Depth: int32(len(path) - 1), marked: node.flags&libMarked != 0}))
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
	return strings.ReplaceAll(strings.Trim(tidy(r.decode(raw, r.charset.NewDecoder())), libTitleEnd), libTitleEnd, "\n")
}
