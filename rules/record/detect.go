package record

import (
	"regexp"
	"strings"
)

// signature has a group for each format that announces itself. The first to
// appear decides, since a comment in one format may quote another.
var signature = regexp.MustCompile(`(?im)(^[ \t]*piskvorky[ \t]+\d)|(\(\s*;\s*(?:\w+\s*\[|[;()]))|(^[ \t]*\[\w[\w ]*[ \t]["“„\x{fffd}])|(` +
	c5Opening + `)|(^\s*(?:<[?!][^<]*)*<database[\s>])|(^<[?!a-z])`)

const signatureWindow = 64 << 10

// detect tells a text's format, or "" if it is no record, and where that shows.
func detect(text string) (Format, int) {
	head := text[:min(len(text), signatureWindow)]
	if match := signature.FindStringSubmatchIndex(head); match != nil {
		for group, format := range []Format{PSQ, SGF, Text, C5, RIF, ""} {
			if match[2*group+2] >= 0 {
				return format, match[0]
			}
		}
	}
	if strings.Contains(head, "\x00") {
		return "", 0
	}
	return Plain, 0
}

// skipProse steps over text between games, which begins on the given line. A row
// of moves there would be a game that vanishes, so it counts as a faulty one.
func (r *reader) skipProse(text string, number int) {
	for line := range strings.Lines(text) {
		if summary := survey(line); r.fatal == nil && (summary.unbroken >= fewestInARow || summary.moves == 0 && GivesPointsAsNumbers(line)) {
			line = strings.TrimSpace(line)
			r.finish(&Game{}, number, problem(CodeSyntax, line, "%.20q stands outside the games; a file holds one format", line))
		}
		number++
	}
}
