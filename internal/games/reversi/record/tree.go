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
			properties, end := s.properties()
			if d.Unclosed = end == unclosed; d.Unclosed {
				properties = append(properties, property{name: ")"})
			}
			main, rest := mainLine(properties)
			if d.interpret(main); d.fault == nil {
				d.vary(main, rest)
			}
			if end == cutShort {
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

// announced is the beginning of what is surely a game, and no variation.
var announced = regexp.MustCompile(`^\(\s*;(?:[^;]*?[\]\s])?(?:GM|FF)\s*\[`)

// closure is how a game ends.
type closure int

const (
	closed   closure = iota
	unclosed         // it lacks only its last bracket
	cutShort
)

// ending tells that of a game which has reached the next one, or the end of the file, with so many brackets open.
// Unless the game is announced, its variations could as well be later games.
func ending(game string, depth int, varied bool) closure {
	game = strings.TrimSpace(game)
	if strings.Contains(game, "GM[Othello]") { // GGF ends with ";)"
		game = strings.TrimSuffix(game, ";")
	}
	if depth > 1 || !strings.HasSuffix(game, "]") && !strings.HasSuffix(game, ")") || varied && !announced.MatchString(game) {
		return cutShort
	}
	return unclosed
}

// properties reads to the game's closing bracket. The brackets come as properties of those names.
func (s *scanner) properties() (properties []property, end closure) {
	game, name, named, depth, varied := s.text, "", false, 0, false
	for s.text != "" && (depth == 0 || s.text[0] != '(' || !announced.MatchString(s.text)) {
		switch c := s.take(1)[0]; {
		case c == '(':
			if depth++; depth > deepest {
				return properties, cutShort
			}
			properties = append(properties, property{name: "("})
		case c == ')':
			properties, varied = append(properties, property{name: ")"}), true
			if depth--; depth == 0 {
				return properties, closed
			}
		case c == '[':
			p := property{name: name, line: s.line}
			if p.value, named = s.value(); !named {
				return properties, cutShort
			}
			properties = append(properties, p)
		case c >= 'A' && c <= 'Z' && named:
			name, named = string(c), false
		case c >= 'A' && c <= 'Z' && len(name) < len("LONGEST"):
			name += string(c)
		}
	}
	return properties, ending(game[:len(game)-len(s.text)], depth, varied)
}

func (s *scanner) value() (value string, whole bool) {
	end := 0
	for ; end < len(s.text) && s.text[end] != ']'; end++ {
		if s.text[end] == '\\' {
			end++
		}
	}
	whole = end < len(s.text)
	value = strings.TrimSuffix(s.take(min(end+1, len(s.text))), "]")
	if strings.Contains(value, `\`) {
		value = escape.ReplaceAllString(value, "$1")
	}
	return strings.TrimSpace(value), whole
}
