package record

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/rules"
)

var (
	psqHeader = regexp.MustCompile(`^(?i)piskvorky\s+(\d+)\s*[x×]\s*(\d+)(?:\W+\d+:\d+\W+(\d))?`)
	// A line that begins as a move does is a damaged move, and not a name.
	psqMoveStart = regexp.MustCompile(`^\d+\s*[,;]`)
	psqCode      = regexp.MustCompile(`^-?\d+\W*$`)
	psqGroup     = regexp.MustCompile(`^\d,\s*([A-Za-z]+)`)
)

// psqGroups are the names of Gomocup's groups, a file's only hint at its rules.
var psqGroups = map[rules.Variant]string{
	rules.Gomoku: "Standard", rules.Freestyle: "Freestyle", rules.Renju: "Renju", rules.Pente: "Pente",
}

// psqGame is a game being read: its header, its moves, then lines of other shapes.
type psqGame struct {
	Game
	line    int
	second  bool // the second of the two players began
	trailer []string
	trouble *Problem
}

const longestTrailer = 4

func (r *reader) readPSQ(text string) {
	var g *psqGame
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if header := psqHeader.FindStringSubmatch(line); header != nil {
			r.finishPSQ(g)
			g = &psqGame{line: number, second: header[3] == "1"}
			columns, _ := strconv.Atoi(header[1])
			rows, _ := strconv.Atoi(header[2])
			g.Start.Size, g.trouble = rows, checkSize(columns, rows)
		} else if g == nil {
			r.skipProse(line, number)
		} else if g.trouble == nil && line != "" {
			if trouble := r.readPSQLine(g, line); trouble != nil {
				g.trouble = trouble.atLine(number).atMove(len(g.Nodes) + 1)
			}
		}
		if r.fatal != nil {
			return
		}
	}
	r.finishPSQ(g)
}

func (r *reader) readPSQLine(g *psqGame, line string) *Problem {
	x, y, ms, isMove := psqMove(line)
	size := g.Start.Size
	switch {
	case !isMove && len(g.trailer) == 0 && psqMoveStart.MatchString(line):
		return problem(CodeSyntax, line, "%.20q is not a move, which is x,y,milliseconds", line)
	case !isMove && survey(line).unbroken >= fewestInARow && !strings.HasPrefix(line, psqPerson):
		return problem(CodeSyntax, line, "%.20q stands outside the games; a file holds one format", line)
	case !isMove:
		if len(g.trailer) < longestTrailer {
			g.trailer = append(g.trailer, line)
		}
	case len(g.trailer) > 0:
		return problem(CodeSyntax, g.trailer[0], "%.20q stands among the moves, which are x,y,milliseconds", g.trailer[0])
	case x < 1 || x > size || y < 1 || y > size:
		return problem(rules.CodeOffBoard, line, "%d,%d is off the %d×%[3]d board", x, y, size)
	case len(g.Nodes) == MaxDepth || !r.spend(1):
		return tooDeep()
	default:
		spent := time.Duration(min(int64(max(ms, 0)), longestThought.Milliseconds())) * time.Millisecond
		g.Append(stone(rules.Point{X: x - 1, Y: size - y}), spent)
	}
	return nil
}

// psqMove reads "x,y,ms" or "x,y", also as a spreadsheet saves it.
func psqMove(line string) (x, y, ms int, ok bool) {
	var numbers [3]int
	n := 0
	for text := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;\t \"", r) }) {
		number, err := strconv.Atoi(text)
		if err != nil || n == len(numbers) {
			return 0, 0, 0, false
		}
		numbers[n] = number
		n++
	}
	return numbers[0], numbers[1], numbers[2], n >= 2
}

// finishPSQ reads the trailer. Its digit is left alone: it does not name the winning colour.
func (r *reader) finishPSQ(g *psqGame) {
	if g == nil {
		return
	}
	// Two names come before a number, in Piskvork's tournaments and from Gomocup's judge.
	if len(g.trailer) >= 3 && psqCode.MatchString(g.trailer[2]) {
		if g.Black, g.White = fromPSQName(g.trailer[0]), fromPSQName(g.trailer[1]); g.second {
			g.Black, g.White = g.White, g.Black
		}
	}
	if len(g.trailer) == longestTrailer {
		if group := psqGroup.FindStringSubmatch(g.trailer[3]); group != nil {
			for variant, name := range psqGroups {
				if strings.EqualFold(group[1], name) {
					g.Start.Variant = variant
				}
			}
		}
	}
	r.finish(&g.Game, g.line, g.trouble)
}
