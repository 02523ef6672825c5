package record

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// sgfPlace is a position in the tree being built.
type sgfPlace struct {
	node  int // -1 for the start
	depth int32
	moves int
}

type sgfTree struct {
	*reader
	game   *Game
	at     sgfPlace
	forked bool // a variation has begun, so stones set up now would not belong to all
	aside  bool // the main line has ended
}

func (r *reader) readSGF(text string) {
	scan := &sgfScanner{text: text}
	line, before := scan.line(), scan.skipToTree()
	if trouble := strayNodes(before); trouble != nil {
		r.finish(&Game{}, line, trouble)
	}
	r.skipProse(before, line)
	for r.fatal == nil && scan.peek() == '(' {
		line := scan.line()
		scan.pos++
		tree := sgfTree{reader: r, game: &Game{}, at: sgfPlace{node: -1}}
		open, trouble := tree.read(scan)
		end := scan.line()
		scan.skipTree(open)
		last, after := scan.line(), scan.skipToTree()
		if trouble = cmp.Or(trouble, strayNodes(after)); trouble != nil {
			r.finish(tree.game, line, trouble.atLine(end))
			continue
		}
		r.finish(tree.game, line, nil)
		r.skipProse(after, last)
	}
}

var sgfNodeStart = regexp.MustCompile(`^\s*[;)]|;\s*[A-Z]+\s*\[`)

// strayNodes tells prose between games from the rest of a game that was closed too early.
func strayNodes(text string) *Problem {
	stray := sgfNodeStart.MatchString(text)
	for i, open := 0, 0; i < len(text) && !stray; i++ {
		switch text[i] {
		case '[':
			open++
		case ']':
			open--
		}
		stray = open < 0
	}
	if !stray {
		return nil
	}
	text = strings.TrimSpace(oneLine(text[:min(len(text), 100)]))
	return problem(CodeSyntax, text, `%.20q is outside the game's brackets: there is a ) too many, or a ] in a comment lacks its \`, text)
}

// read builds a game from just inside its first bracket. With a problem, it tells how many brackets are open.
func (t *sgfTree) read(scan *sgfScanner) (int, *Problem) {
	forks := []sgfPlace{t.at}
	var properties []property
	opened := 0 // where the latest variation began
	start := scan.pos
	for len(forks) > 0 {
		var trouble *Problem
		switch scan.skipDebris() {
		case ';':
			scan.pos++
			properties, trouble = scan.node(properties[:0])
			if opened > 0 && slices.ContainsFunc(properties, func(p property) bool { return p.name == "GM" || p.name == "FF" }) {
				return 0, t.endBefore(scan, start, opened, len(forks), t.aside)
			}
			if trouble == nil {
				trouble = t.node(properties)
			}
		case '(':
			opened, t.forked = scan.pos, true
			scan.pos++
			if forks = append(forks, t.at); len(forks) > MaxDepth+1 {
				trouble = tooDeep()
			}
		case ')':
			scan.pos++
			t.at, forks, t.aside = forks[len(forks)-1], forks[:len(forks)-1], true
		default:
			if scan.pos == len(scan.text) {
				return 0, t.endUnclosed(scan.text[start:], len(forks), t.aside)
			}
			trouble = scan.stuck()
		}
		if trouble != nil {
			return len(forks), trouble
		}
	}
	return 0, nil
}

// stuck is the problem with what comes where a node or a bracket should.
func (s *sgfScanner) stuck() *Problem {
	rest, _, _ := strings.Cut(s.text[s.pos:min(s.pos+40, len(s.text))], "\n")
	return problem(CodeSyntax, rest, `%.20q is neither a node nor a variation; does a ] in a comment lack its \?`, rest)
}
