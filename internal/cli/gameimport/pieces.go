package gameimport

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"regexp"
)

// A reader of records holds all that it is given. So a long file is cut between two games after
// every pieceBytes, at the first place in the next windowBytes where that is beyond doubt.
const pieceBytes, windowBytes = 1 << 20, 1 << 18

// Each of these has the cut as its group.
const bareLine = `(?:[a-zA-Z]\d\d?[ ,\t]*|pass[ ,\t]*){5,}(?:1-0|0-1|1/2-1/2|\*)?\r?\n`

var (
	betweenTrees  = regexp.MustCompile(`\)\s*()\(\s*;(?:\s*[A-Z]+\s*\[[^\]]*\])*?\s*(?:GM|FF|SZ)\[\w+\]`)
	betweenTagged = regexp.MustCompile(`[^\]\s][ \t]*\r?\n\s*\n()\[\w[\w ]* "[^\n]*\]\r?\n\[`)
	betweenBlocks = regexp.MustCompile(`\n` + bareLine + `\s*\n()` + bareLine)
	betweenLines  = regexp.MustCompile(`\n` + bareLine + `()` + bareLine)

	structure = regexp.MustCompile(`(?m)(\(\s*;)|(^\x{feff}?\[\w[\w ]* ")|\x00|\A\x{feff}?\s*[<{]`)
	blankLine = regexp.MustCompile(`\n\s*\n`)
)

// cutter gives what finds a cut in a file that begins so, or nil if there is none to trust.
func cutter(head []byte, joined bool) func(window []byte) []int {
	switch found := structure.FindSubmatchIndex(head); {
	case bytes.IndexByte(head, 0) >= 0:
		return nil
	case found == nil:
		return func(window []byte) []int {
			if joined || blankLine.Match(window) { // a game may then take several lines
				return betweenBlocks.FindSubmatchIndex(window)
			}
			return betweenLines.FindSubmatchIndex(window)
		}
	case found[2] >= 0:
		return betweenTrees.FindSubmatchIndex
	case found[4] >= 0:
		return betweenTagged.FindSubmatchIndex
	}
	return nil
}

// piece is a part of a file with whole games.
type piece struct {
	io.Reader
	lines int   // before it
	bytes int64 // likewise
}

// pieces reads a file whose buffer holds a piece and a window. What cannot be cut comes as one piece.
func pieces(file *bufio.Reader, cut func(window []byte) []int) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		var before piece
		for cut != nil {
			ahead, err := file.Peek(pieceBytes + windowBytes)
			if err != nil { // which comes again to the last piece's reader
				break
			}
			found := cut(ahead[pieceBytes:])
			if found == nil {
				break
			}
			text := ahead[:pieceBytes+found[2]]
			if before.Reader = bytes.NewReader(text); !yield(before) {
				return
			}
			before.lines, before.bytes = before.lines+bytes.Count(text, []byte("\n")), before.bytes+int64(len(text))
			_, _ = file.Discard(len(text)) // it is in the buffer
		}
		before.Reader = file
		yield(before)
	}
}
