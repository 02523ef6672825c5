package record

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// undecodable stands in the text for bytes that its character set does not have.
const undecodable = "\ufffd"

// characterSet looks up a name such as windows-1250. No name means UTF-8.
func characterSet(name string) (encoding.Encoding, *Problem) {
	if name == "" {
		return unicode.UTF8, nil
	}
	set, err := htmlindex.Get(name)
	if err != nil || set == encoding.Replacement {
		return nil, problem(CodeUnsupported, name, "%.20q is not a character set such as windows-1250 or gbk", name)
	}
	return set, nil
}

// decode turns bytes into text, and notes in the File if some made none.
func (r *reader) decode(raw string, decoder transform.Transformer) string {
	text, _, err := transform.String(decoder, raw)
	text = strings.ToValidUTF8(text, undecodable)
	if err != nil || strings.Count(text, undecodable) > strings.Count(raw, undecodable) {
		r.file.Undecoded = true
	}
	return text
}

// decodeFile goes by the byte-order mark, the option, or what the XML or each SGF game declares, in that order.
func (r *reader) decodeFile(raw string) string {
	marked := strings.HasPrefix(raw, "\ufeff") || strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")
	format, _ := detect(raw)
	declared := format == RIF || format == SGF && strings.Count(raw, "CA[") > strings.Count(raw, "CA[UTF-8]")
	if marked || r.options.Charset != "" || !declared {
		return tidy(r.decode(raw, unicode.BOMOverride(r.charset.NewDecoder())))
	}
	if format == RIF {
		return tidy(r.decodeAsDeclared(raw, xmlCharset))
	}
	var text strings.Builder
	text.Grow(len(raw))
	for raw != "" {
		length := nextSGFRoot(raw)
		text.WriteString(r.decodeAsDeclared(raw[:length], sgfCharset))
		raw = raw[length:]
	}
	return tidy(text.String())
}

var (
	xmlCharset = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w-]+)`)
	sgfCharset = regexp.MustCompile(`[;\]\s]CA\[\s*([\w-]+)\s*\]`)
	sgfRoot    = regexp.MustCompile(`\(\s*;(?:[^;]*?[\]\s])?(?:GM|FF|CA|SZ)\s*\[`)
)

// nextSGFRoot finds where the next game begins, in bytes that are not yet text.
func nextSGFRoot(raw string) int {
	if at := sgfRoot.FindStringIndex(raw[1:]); at != nil {
		return 1 + at[0]
	}
	return len(raw)
}

func (r *reader) decodeAsDeclared(raw string, declaration *regexp.Regexp) string {
	set := declaredCharset(raw, declaration)
	// Real files say gb2312 over UTF-8, which often decodes without a complaint.
	if set != unicode.UTF8 && !isASCII(raw) && utf8.ValidString(raw) {
		r.file.Undecoded = true
	}
	return r.decode(raw, set.NewDecoder())
}

// declaredCharset reads a file's own word. One in which that can be read as ASCII is not in UTF-16.
func declaredCharset(raw string, declaration *regexp.Regexp) encoding.Encoding {
	if match := declaration.FindStringSubmatch(raw); match != nil && !strings.HasPrefix(strings.ToLower(match[1]), "utf") {
		if set, trouble := characterSet(match[1]); trouble == nil {
			return set
		}
	}
	return unicode.UTF8
}

// checkClosed refuses a comment that may have swallowed moves. In the two-byte
// character sets, half of a letter can be taken for a backslash, or take the
// closing bracket for its other half; the comment then runs on to the next one's end.
func (r *reader) checkClosed(comment string, opener, closer byte) *Problem {
	if r.file.Undecoded && strings.LastIndexByte(comment, opener) > strings.LastIndexByte(comment, closer) {
		return problem(CodeCharset, "", "without the file's character set, it is not certain where a comment ends")
	}
	return nil
}

func isASCII(text string) bool {
	return span(text, func(c byte) bool { return c < utf8.RuneSelf }) == len(text)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// tidy gives plain line ends. It also drops the byte-order marks of files that were joined, and DOS's end mark.
func tidy(text string) string {
	if !strings.ContainsAny(text, "\r\x1a") && !strings.Contains(text, "\ufeff") {
		return text // without a copy
	}
	return lineEnds.Replace(text)
}
