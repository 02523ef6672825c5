package record

import (
	"bufio"
	"strings"

	"github.com/herna-hall/herna/rules"
)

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
	node, comment, label := l.branch(index), strings.Join(l.comments[index], "\n"), l.label(int(index))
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
