package record

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// sgfScanner splits SGF into brackets and nodes, and knows nothing of their meaning.
type sgfScanner struct {
	text    string
	pos     int
	counted int // lines have been counted up to here
	lines   int

	balanced int // no ] is left over before here, so that no text is searched twice
}

// property is one value of an SGF property; a list of values gives several.
type property struct{ name, value string }

// mostProperties allows a stone and a label on every point, and more.
const mostProperties = 10_000

func (s *sgfScanner) line() int {
	if s.pos < s.counted { // it has stepped back
		s.lines -= strings.Count(s.text[s.pos:s.counted], "\n")
	} else {
		s.lines += strings.Count(s.text[s.counted:s.pos], "\n")
	}
	s.counted = s.pos
	return s.lines + 1
}

// peek skips white space and gives the next byte, or 0 at the end.
func (s *sgfScanner) peek() byte {
	if s.pos < len(s.text) && s.text[s.pos] > ' ' && s.text[s.pos] < utf8.RuneSelf {
		return s.text[s.pos]
	}
	s.pos = len(s.text) - len(strings.TrimLeftFunc(s.text[s.pos:], unicode.IsSpace))
	if s.pos == len(s.text) {
		return 0
	}
	return s.text[s.pos]
}

// skipToTree moves up to the bracket that opens the next game, or to the end, and gives what it stepped over.
func (s *sgfScanner) skipToTree() string {
	start := s.pos
	for {
		i := strings.IndexByte(s.text[s.pos:], '(')
		if i < 0 {
			s.pos = len(s.text)
			return s.text[start:]
		}
		bracket := s.pos + i
		if s.pos = bracket + 1; s.peek() == ';' {
			s.pos = bracket
			return s.text[start:bracket]
		}
	}
}

// skipTree moves past the brackets that are still open.
func (s *sgfScanner) skipTree(open int) {
	for open > 0 && s.pos < len(s.text) {
		s.pos++
		switch s.text[s.pos-1] {
		case '(':
			open++
		case ')':
			open--
		case '[':
			_, length, _ := unescape(s.text[s.pos:], ']')
			s.pos += length
		}
	}
}

// node appends the properties that follow a semicolon.
func (s *sgfScanner) node(properties []property) ([]property, *Problem) {
	for c := s.skipDebris(); c != 0 && c != ';' && c != '(' && c != ')'; c = s.skipDebris() {
		if line, found := s.prose(); found && len(properties) < mostProperties {
			properties = append(properties, property{"C", line})
			continue
		}
		length := span(s.text[s.pos:], func(c byte) bool { return isLetter(c) || isDigit(c) })
		if length == 0 {
			break
		}
		written := s.text[s.pos : s.pos+length]
		if s.pos += length; s.peek() != '[' {
			return nil, problem(CodeSyntax, written, "the property %.20q has no value in square brackets", written)
		}
		for name := propertyName(written); s.peek() == '['; {
			opened := s.pos
			s.pos++
			value, closed := s.value()
			if !closed {
				s.pos = opened
				return nil, problem(CodeSyntax, written, "the value of %.20q has no closing ]", written)
			}
			if len(properties) == mostProperties {
				return nil, problem(CodeTooLarge, "", "a node has more than %d values", mostProperties)
			}
			properties = append(properties, property{name, value})
		}
	}
	return properties, nil
}

// propertyName drops the small letters of old SGF's long names, such as AddBlack.
func propertyName(written string) string {
	if written == "B" || written == "W" {
		return written
	}
	short := strings.Map(func(r rune) rune {
		if unicode.IsLower(r) {
			return -1
		}
		return r
	}, written)
	if short == "" {
		return strings.ToUpper(written)
	}
	return short
}
