package record

import (
	"html"
	"regexp"
	"strings"
)

// htmlName leaves out s, del and strike, as bbName does, and the tags of a whole page, which is no record.
const htmlName = `(?:a|b|i|u|p|br|em|tt|ol|ul|li|tr|td|th|pre|div|h[1-6]|code|font|span|table|tbody|thead|center|strong|blockquote)`

var (
	// A comment is matched only to be kept as it is.
	htmlTag     = regexp.MustCompile(`(?i)\{[^{}\n]*\}|</?` + htmlName + `(?:[ \t][^<>\n]*)?/?>(?:[ \t]*\n)?`)
	htmlOpening = regexp.MustCompile(`^(?i)\s*<` + htmlName + `[ \t/>]`)
	htmlLineEnd = regexp.MustCompile(`^(?i)<(br|/(p|li|tr|pre|div|h[1-6]|blockquote))\b|\n$`)
)

// withoutHTML gives the text of a piece of a web page. A record's own comments may hold tags, so
// anything but plain moves is such a piece only if it opens with one.
func withoutHTML(text string, format Format) string {
	piece := htmlOpening.MatchString(text)
	if !piece && (format != Plain || !strings.Contains(text, "<")) {
		return text
	}
	text = htmlTag.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case found[0] == '{':
			return found
		case htmlLineEnd.MatchString(found):
			return "\n"
		}
		return " "
	})
	if piece {
		return html.UnescapeString(text)
	}
	return text
}
