package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	// bbName leaves out s: a move that is struck through was not played.
	bbName = `(?:quote|code|pre|spoiler|b|i|u|tt|colou?r|size|font|center|left|right|indent|url|list|\*|moves|game|board|renju|gomoku)`
	bbTag  = `\[/?` + bbName + `(?:(?: \w+)?=[^\]\n]*)?\]`
)

var (
	quoteMarks = regexp.MustCompile(`(?m)^(?:[ \t]*[>＞])+ ?`)
	// A comment is matched only to be kept as it is.
	markup    = regexp.MustCompile(`(?i)\{[^{}\n]*\}|` + bbTag + "|&gt;|&nbsp;|\\*\\*+|```\\w*$|`+")
	outerTags = regexp.MustCompile(`(?im)^(?:[ \t]*` + bbTag + `)+|(?:\[/` + bbName + `\][ \t]*)+$|^` + "```\\w*$")
)

// unwrap takes off what a forum or a mail program put around a record, and tells
// the format of what is left. Every line keeps its number, unless HTML breaks it.
func unwrap(text string) (string, Format) {
	format, at := detect(text)
	if shown := withoutHTML(text, format); shown != text {
		text = shown
		format, at = detect(text)
	}
	// Unless the wrapping begins before the record does, a > or a tag belongs to a comment.
	if line := strings.LastIndexByte(text[:at], '\n') + 1; strings.ContainsAny(text, ">＞") &&
		(format == Plain || quoteMarks.MatchString(text[line:at])) {
		text = quoteMarks.ReplaceAllString(text, "")
		format, at = detect(text)
	}
	if format == Plain && strings.Contains(text, "[/") || (format == Text || format == PSQ) && outerTags.MatchString(text[:at]) {
		text = outerTags.ReplaceAllString(text, "")
		format, _ = detect(text)
	}
	if format == Plain {
		return completeSGF(text)
	}
	return text, format
}

var (
	sgfMovesAlone  = regexp.MustCompile(`^\s*;?\s*[BW]\[[a-zA-Z](?:[a-z]|\d\d?)\]\s*;`)
	sgfUnannounced = regexp.MustCompile(`(?m)^([ \t]*\()(\s*(?:GM|FF|SZ|CA|AP)\[)`)
)

// completeSGF supplies the "(;" that moves copied out of a file, or a root without its semicolon, lack.
func completeSGF(text string) (string, Format) {
	switch head := text[:min(len(text), signatureWindow)]; {
	case sgfMovesAlone.MatchString(head):
		return "(;" + text + ")", SGF
	case strings.Contains(head, "[") && sgfUnannounced.MatchString(head):
		return sgfUnannounced.ReplaceAllString(text, "$1;$2"), SGF
	}
	return text, Plain
}

// withoutMarkup drops BBCode and Markdown's emphasis from a line of a plain file.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, "[*`&") {
		return line
	}
	return markup.ReplaceAllStringFunc(line, func(found string) string {
		if found[0] == '{' {
			return found
		}
		return " "
	})
}

// lookAlikes are the Cyrillic, Greek and Turkish letters that pass for a column's.
var lookAlikes = map[rune]rune{
	'а': 'a', 'в': 'b', 'с': 'c', 'ԁ': 'd', 'е': 'e', 'н': 'h', 'һ': 'h', 'і': 'i', 'ј': 'j', 'к': 'k', 'м': 'm', 'о': 'o',
	'р': 'p', 'ѕ': 's', 'т': 't', 'х': 'x',
	'Α': 'a', 'Β': 'b', 'Ε': 'e', 'Η': 'h', 'Ι': 'i', 'Κ': 'k', 'Μ': 'm', 'Ν': 'n', 'Ο': 'o', 'ο': 'o', 'ı': 'i', 'İ': 'i',
}

// latinise respells move text that was typed on another keyboard: full-width
// forms, and a look-alike letter that stands alone before a number. Comments in braces stay.
func latinise(text string) string {
	if isASCII(text) {
		return text
	}
	var out strings.Builder
	for before := ' '; text != ""; {
		r, length := narrowRune(text)
		if text[0] == '{' {
			_, rest, _ := unescape(text[1:], '}')
			out.WriteString(text[:1+rest])
			text, before = text[1+rest:], r
			continue
		}
		text = text[length:]
		if next, _ := narrowRune(text); r >= utf8.RuneSelf && unicode.IsDigit(next) && !unicode.IsLetter(before) {
			if latin, ok := lookAlikes[r]; ok {
				r = latin
			} else if latin, ok := lookAlikes[unicode.ToLower(r)]; ok {
				r = latin
			}
		}
		out.WriteRune(r)
		before = r
	}
	return out.String()
}

func narrowRune(text string) (rune, int) {
	r, length := utf8.DecodeRuneInString(text)
	if form := width.LookupRune(r); form.Kind() == width.EastAsianFullwidth {
		r = form.Narrow()
	}
	return r, length
}
