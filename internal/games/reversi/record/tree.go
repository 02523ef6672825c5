package record

import (
	"iter"
	"regexp"
	"strings"
)

// property is one value of a property of SGF or GGF, which share their syntax.
type property struct {
	name, value string
	line        int
}

// deepest is far above a bracket for each move of a game.
const deepest = 1000

var escape = regexp.MustCompile(`\\\n|\\(.)`)

// readTrees reads each game between brackets, and passes over any text between them.
func readTrees(text string) iter.Seq[*draft] {
	return func(yield func(*draft) bool) {
		s := scanner{text, 1}
		for at := treeStart.FindStringIndex(s.text); at != nil; at = treeStart.FindStringIndex(s.text) {
			s.take(at[0])
			d := newDraft()
			properties, whole := s.properties()
			main, rest := mainLine(properties)
			if d.interpret(main); d.fault == nil {
				d.vary(main, rest)
			}
			if !whole {
				d.fail(s.line, "syntax", "", "the game is cut short, or a bracket is missing")
			}
			if !yield(d) {
				return
			}
		}
	}
}

type scanner struct {
	text string
	line int
}

func (s *scanner) take(length int) (taken string) {
	taken, s.text = s.text[:length], s.text[length:]
	s.line += strings.Count(taken, "\n")
	return taken
}

// properties reads to the game's closing bracket. The brackets come as properties of those names.
func (s *scanner) properties() (properties []property, whole bool) {
	name, named, depth := "", false, 0
	for s.text != "" {
		switch c := s.take(1)[0]; {
		case c == '(':
			if depth++; depth > deepest {
				return properties, false
			}
			properties = append(properties, property{name: "("})
		case c == ')':
			properties = append(properties, property{name: ")"})
			if depth--; depth == 0 {
				return properties, true
			}
		case c == '[':
			p := property{name: name, line: s.line}
			if p.value, named = s.value(), true; s.text != "" {
				properties = append(properties, p)
			}
		case c >= 'A' && c <= 'Z' && named:
			name, named = string(c), false
		case c >= 'A' && c <= 'Z' && len(name) < len("LONGEST"):
			name += string(c)
		}
	}
	return properties, false
}

func (s *scanner) value() string {
	end := 0
	for ; end < len(s.text) && s.text[end] != ']'; end++ {
		if s.text[end] == '\\' {
			end++
		}
	}
	value := strings.TrimSuffix(s.take(min(end+1, len(s.text))), "]")
	if strings.Contains(value, `\`) {
		value = escape.ReplaceAllString(value, "$1")
	}
	return strings.TrimSpace(value)
}
