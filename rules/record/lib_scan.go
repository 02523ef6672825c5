package record

import (
	"fmt"
	"iter"
	"strings"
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
