package xmlstream

import (
	"bytes"
	"unicode/utf8"
)

// Parse checks that data is one well-formed element, with nothing around it
// but white space and an XML declaration. The result points into data.
func Parse(data []byte) (Element, error) {
	return ParseWithin(data, Limits{Size: len(data), Depth: MaxDepth})
}

// ParseWithin is Parse with limits.
func ParseWithin(data []byte, limits Limits) (Element, error) {
	if len(data) > limits.Size {
		return Element{}, ErrTooLarge
	}
	data = bytes.Trim(data, whitespace)
	if bytes.HasPrefix(data, []byte("<?xml")) {
		_, data, _ = bytes.Cut(data, []byte("?>"))
		data = bytes.TrimLeft(data, whitespace)
	}
	body, empty := checkStartTag(data, 0)
	switch {
	case body < 0, empty && body != len(data):
		return Element{}, ErrMalformed
	case empty:
		return Element{Raw: data, body: body, tail: body}, nil
	}
	tail, err := checkContent(data, body, min(limits.Depth, MaxDepth))
	if err != nil {
		return Element{}, err
	}
	return Element{Raw: data, body: body, tail: tail}, nil
}

// checkContent checks data from the end of its first start tag, and returns where the last end tag begins.
func checkContent(data []byte, i, maxDepth int) (int, error) {
	var open [MaxDepth]int // where the name of each open element begins
	open[0] = 1
	for depth := 1; ; {
		if i = checkText(data, i, '<'); i < 0 || i+1 >= len(data) {
			return 0, ErrMalformed
		}
		tag := i
		switch data[i+1] {
		case '/':
			depth--
			i = checkEndTag(data, i, data[open[depth]:skipName(data, open[depth])])
			if depth == 0 {
				if i != len(data) {
					return 0, ErrMalformed
				}
				return tag, nil
			}
		case '!':
			i = checkCDATA(data, i)
		default:
			if depth >= maxDepth {
				return 0, ErrTooDeep
			}
			var empty bool
			if i, empty = checkStartTag(data, i); !empty {
				open[depth] = tag + 1
				depth++
			}
		}
		if i < 0 {
			return 0, ErrMalformed
		}
	}
}

// maxAttributes bounds the search for repeated attributes.
const maxAttributes = 32

// Each check function returns the index after what it checked, or -1.
func checkStartTag(data []byte, i int) (end int, empty bool) {
	if i >= len(data) || data[i] != '<' {
		return -1, false
	}
	var seen [maxAttributes]struct{ from, to int32 }
	i = checkName(data, i+1)
	for n := 0; i >= 0; n++ {
		name := skipSpace(data, i)
		switch {
		case name >= len(data):
			return -1, false
		case data[name] == '>':
			return name + 1, false
		case bytes.HasPrefix(data[name:], []byte("/>")):
			return name + 2, true
		case name == i || n == maxAttributes:
			return -1, false
		}
		if i = checkName(data, name); i < 0 {
			break
		}
		for _, s := range seen[:n] {
			if bytes.Equal(data[s.from:s.to], data[name:i]) {
				return -1, false
			}
		}
		seen[n].from, seen[n].to = int32(name), int32(i)
		i = checkValue(data, i)
	}
	return -1, false
}

func checkValue(data []byte, i int) int {
	if i = skipSpace(data, i); i >= len(data) || data[i] != '=' {
		return -1
	}
	if i = skipSpace(data, i+1); i >= len(data) || data[i] != '\'' && data[i] != '"' {
		return -1
	}
	if i = checkText(data, i+1, data[i]); i < 0 {
		return -1
	}
	return i + 1
}

func checkEndTag(data []byte, i int, name []byte) int {
	if !bytes.HasPrefix(data[i+2:], name) {
		return -1
	}
	if i = skipSpace(data, i+2+len(name)); i >= len(data) || data[i] != '>' {
		return -1
	}
	return i + 1
}

func checkCDATA(data []byte, i int) int {
	rest, ok := bytes.CutPrefix(data[i:], []byte(cdataOpen))
	text, _, closed := bytes.Cut(rest, []byte(cdataClose))
	if !ok || !closed || !utf8.Valid(text) || bytes.ContainsFunc(text, forbidden) {
		return -1
	}
	return i + len(cdataOpen) + len(text) + len(cdataClose)
}

// checkText returns the index of stop.
func checkText(data []byte, i int, stop byte) int {
	for i < len(data) {
		c := data[i]
		size := 1
		switch {
		case c == stop:
			return i
		case class[c]&plain != 0:
		case c == '&':
			_, size = entity(data[i:])
		case c == '<', c == '>' && stop == '<' && bytes.HasSuffix(data[:i], []byte("]]")):
			return -1
		default:
			var r rune
			if r, size = utf8.DecodeRune(data[i:]); forbidden(r) || r == utf8.RuneError && size == 1 {
				return -1
			}
		}
		if size == 0 {
			return -1
		}
		i += size
	}
	return -1
}

// checkName accepts ASCII names with at most one prefix; XMPP has no others.
func checkName(data []byte, i int) int {
	for range 2 {
		if i >= len(data) || class[data[i]]&nameStart == 0 {
			return -1
		}
		for i < len(data) && class[data[i]]&namePart != 0 {
			i++
		}
		if i == len(data) || data[i] != ':' {
			return i
		}
		i++
	}
	return -1
}

func skipName(data []byte, i int) int {
	for i < len(data) && (class[data[i]]&namePart != 0 || data[i] == ':') {
		i++
	}
	return i
}

func skipSpace(data []byte, i int) int {
	for i < len(data) && class[data[i]]&space != 0 {
		i++
	}
	return i
}
