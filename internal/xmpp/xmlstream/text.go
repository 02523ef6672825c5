package xmlstream

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

const (
	plain     = 1 << iota // stands for itself in text
	nameStart             // may begin a name
	namePart
	space
)

var class = func() (table [256]uint8) {
	for c := byte(' '); c < utf8.RuneSelf; c++ {
		if c != '<' && c != '>' && c != '&' {
			table[c] = plain
		}
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', c == '_':
			table[c] |= nameStart | namePart
		case '0' <= c && c <= '9', c == '-', c == '.':
			table[c] |= namePart
		}
	}
	for _, c := range []byte(whitespace) {
		table[c] |= space
	}
	return table
}()

// forbidden reports whether XML 1.0 has no way to carry r.
func forbidden(r rune) bool {
	if r < ' ' {
		return r != '\t' && r != '\n' && r != '\r'
	}
	return r == 0xFFFE || r == 0xFFFF || !utf8.ValidRune(r)
}

// AppendJSON appends JSON as element text. Quotes stay as they are. A character
// that XML forbids becomes a JSON escape, so it survives; invalid UTF-8 becomes U+FFFD.
func AppendJSON(dst, json []byte) []byte { return escape(dst, json, asJSON) }

// AppendText appends element text.
func AppendText(dst []byte, text string) []byte { return escape(dst, []byte(text), asText) }

// AppendAttr appends a space and name='value'.
func AppendAttr(dst []byte, name, value string) []byte {
	dst = append(append(append(dst, ' '), name...), '=', '\'')
	return append(escape(dst, []byte(value), asValue), '\'')
}

type escaping uint8

const (
	asText escaping = iota
	asJSON
	asValue
)

func escape(dst, src []byte, mode escaping) []byte {
	copied := 0
	for i := 0; i < len(src); {
		if c := src[i]; class[c]&plain != 0 && (c != '\'' || mode != asValue) {
			i++
			continue
		}
		r, size := utf8.DecodeRune(src[i:])
		dst = appendRune(append(dst, src[copied:i]...), r, mode)
		i += size
		copied = i
	}
	return append(dst, src[copied:]...)
}

func appendRune(dst []byte, r rune, mode escaping) []byte {
	switch {
	case r == '<':
		return append(dst, "&lt;"...)
	case r == '>':
		return append(dst, "&gt;"...)
	case r == '&':
		return append(dst, "&amp;"...)
	case r == '\'':
		return append(dst, "&apos;"...)
	case forbidden(r) && mode == asJSON:
		return fmt.Appendf(dst, `\u%04x`, r)
	case forbidden(r):
		r = utf8.RuneError
	case r == '\r', r < ' ' && mode == asValue: // parsers would normalise these
		return fmt.Appendf(dst, "&#%d;", r)
	}
	return utf8.AppendRune(dst, r)
}

// entity decodes the reference at the start of data; its size is 0 if there is none.
func entity(data []byte) (r rune, size int) {
	const longest = len("&#x0010FFFF;")
	end := bytes.IndexByte(data[:min(len(data), longest)], ';')
	if end < 0 {
		return 0, 0
	}
	name := data[1:end]
	switch string(name) {
	case "quot":
		return '"', end + 1
	case "apos":
		return '\'', end + 1
	case "lt":
		return '<', end + 1
	case "gt":
		return '>', end + 1
	case "amp":
		return '&', end + 1
	}
	digits, numeric := bytes.CutPrefix(name, []byte("#"))
	base := 10
	if hex, ok := bytes.CutPrefix(digits, []byte("x")); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(string(digits), base, 21)
	if !numeric || err != nil || forbidden(rune(n)) {
		return 0, 0
	}
	return rune(n), end + 1
}

// unescape appends checked text with its references decoded.
func unescape(dst, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '&')
		if i < 0 {
			return append(dst, text...)
		}
		r, size := entity(text[i:])
		dst = utf8.AppendRune(append(dst, text[:i]...), r)
		text = text[i+size:]
	}
}
