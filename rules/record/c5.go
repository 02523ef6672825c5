package record

import (
	"regexp"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// A game of C5 is {[C5][Black][White][result][time and place][event];B(H,8);W(H,9)}.
const c5Opening = `\{\s*\[C5\]`

var (
	c5Start = regexp.MustCompile(`(?i)` + c5Opening)
	c5Field = regexp.MustCompile(`^\s*(?:\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|(\p{Han}+))`)
	c5Move  = regexp.MustCompile(`^(?i)([BW])\s*\(\s*([A-Z])\s*,?\s*(\d+)\s*\)`)
	c5Note  = regexp.MustCompile(`^([A-Z]+)\[([^\[\]]*)\]`)
	c5When  = regexp.MustCompile(`^(\d{4}[-./]\d\d?[-./]\d\d?)?(\s*\d\d?:[\d:]+)?\s*`)
)

func (r *reader) readC5(text string) {
	line := 1
	parts := c5Start.Split(text, maxGames+2)
	r.skipProse(parts[0], line)
	for i, part := range parts[1:] {
		if r.fatal != nil {
			return
		}
		line += strings.Count(parts[i], "\n")
		g := &Game{}
		moves, after, closed := strings.Cut(r.c5Header(g, part), "}")
		trouble := r.c5Moves(g, latinise(moves))
		switch {
		case trouble != nil:
		case !closed:
			trouble = unclosed()
		case strings.Contains(after, "}"):
			trouble = problem(CodeSyntax, "}", "the game has a } too many, or the next one lacks its [C5]")
		}
		r.finish(g, line, trouble)
		r.skipProse(after, line+strings.Count(part[:len(part)-len(after)], "\n"))
	}
}

// c5Header reads the fields, of which programs often write only the first few, and gives what follows.
func (r *reader) c5Header(g *Game, text string) string {
	var result, when string
	for _, field := range []*string{&g.Black, &g.White, &result, &when, &g.Event} {
		if match := c5Field.FindStringSubmatch(text); match != nil {
			*field, text = strings.TrimSpace(oneLine(match[1]+match[2])), text[len(match[0]):]
		}
	}
	if verdict, length := readWords(result); length == len(result) && verdict.kind == resultToken {
		g.Result, g.End = verdict.text, verdict.end
	} else if g.Result = scoreIn(result); g.Result == "" {
		r.comment(g, -1, result)
	}
	match := c5When.FindStringSubmatch(when)
	g.Date, g.Site = isoDate("2006.1.2", match[1])+match[2], when[len(match[0]):]
	return text
}

func (r *reader) c5Moves(g *Game, text string) *Problem {
	for {
		if text = strings.TrimLeftFunc(text, isSeparator); text == "" {
			return nil
		}
		number := len(g.Nodes) + 1
		if note := c5Note.FindStringSubmatch(text); note != nil && note[1] != "B" && note[1] != "W" {
			r.comment(g, len(g.Nodes)-1, note[1]+": "+note[2])
			text = text[len(note[0]):]
			continue
		}
		move := c5Move.FindStringSubmatch(text)
		if move == nil {
			text, _, _ = strings.Cut(text, ";")
			return problem(CodeSyntax, text, "%.20q is not a move such as B(H,8)", text).atMove(number)
		}
		if due := []rules.Colour{rules.White, rules.Black}[number%2]; !strings.EqualFold(move[1], due.String()[:1]) {
			return wrongColour(move[0], due).atMove(number)
		}
		at, err := rules.ParsePoint(strings.ToLower(move[2])+move[3], rules.MaxSize)
		if err != nil {
			return ruling(err, move[0]).atMove(number)
		}
		if trouble := r.absorb(g, token{action: stone(at)}); trouble != nil {
			return trouble
		}
		text = text[len(move[0]):]
	}
}
