package record

import (
	"strings"
	"unicode"
)

// value reads from just after a [. Many programs do not escape a ] that closes a [ of the text, as
// in PB[heron[3d]]. Valid SGF never has a ] left over, so taking one that is cannot change its reading.
func (s *sgfScanner) value() (value string, closed bool) {
	start := s.pos
	value, length, closed := unescape(s.text[start:], ']')
	s.pos += length
	if !closed || s.pos < s.balanced || !strings.Contains(value, "[") || strings.Contains(value, undecodable) {
		return value, closed
	}
	i, open := start, 1
	for ; i < len(s.text) && open > 0; i++ {
		switch c := s.text[i]; {
		case c == '\\':
			i++
		case c == ']':
			open--
		case c == '[' && i >= s.pos && endsInProperty(s.text[s.pos:i]):
			s.balanced = i
			return value, true
		case c == '[':
			open++
		}
	}
	if open > 0 {
		s.balanced = i
		return value, true
	}
	parts := []string{value}
	for s.pos < i {
		value, length, _ = unescape(s.text[s.pos:], ']')
		parts, s.pos = append(parts, value), s.pos+length
	}
	return strings.Join(parts, "]"), true
}

// endsInProperty keeps a value from swallowing a move, or anything else that is read.
func endsInProperty(text string) bool {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	name := propertyName(text[len(strings.TrimRightFunc(text, unicode.IsLetter)):])
	return sgfKnown[name] || name == "C" || name == "AE"
}

// skipDebris steps over rules of dashes and other punctuation, which can be no part of a game, and peeks.
func (s *sgfScanner) skipDebris() byte {
	s.pos += span(s.text[s.pos:], func(c byte) bool { return c <= ' ' && c != 0 || strings.IndexByte("-=_*~>|.,:#+/`", c) >= 0 })
	return s.peek()
}

// prose takes a line of words between nodes, such as a mail program or a page break leaves.
// It has no bracket and names no point, so no move is lost with it.
func (s *sgfScanner) prose() (line string, found bool) {
	if strings.HasSuffix(s.text[:s.pos], ";") { // as at nearly every move
		return "", false
	}
	before := strings.TrimRightFunc(s.text[:s.pos], func(r rune) bool { return r != '\n' && !strings.ContainsRune("[]();", r) })
	end := strings.IndexAny(s.text[s.pos:], "\n[]();")
	if !strings.HasSuffix(before, "\n") || end < len("words") || s.text[s.pos+end] != '\n' {
		return "", false
	}
	line = strings.TrimSpace(s.text[s.pos : s.pos+end])
	next := strings.TrimLeftFunc(s.text[s.pos+end:], unicode.IsSpace)
	if summary := survey(line); summary.words == 0 || summary.moves > 0 || GivesPointsAsNumbers(line) || strings.HasPrefix(next, "[") {
		return "", false
	}
	s.pos += end
	return line, true
}
