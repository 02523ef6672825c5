package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// sgfFields are the text properties that describe a game. Those that start with X are Herna's own.
func (g *Game) sgfFields() []field {
	return []field{
		{"GN", &g.Title}, {"EV", &g.Event}, {"PC", &g.Site}, {"DT", &g.Date},
		{"PB", &g.Black}, {"PW", &g.White}, {"XC", &g.TimeControl}, {"XE", &g.End},
	}
}

// describe reads a node's game information, which SGF allows anywhere. What belongs to
// another line than the main one, or differs from an earlier node's, is given back for the comment.
// GM is ignored, since real files of these games say 1, 4 or 5.
func (t *sgfTree) describe(properties []property) (remarks []string, trouble *Problem) {
	for _, p := range properties {
		if i := slices.Index([]string{"BR", "WR"}, p.name); i >= 0 {
			settle(t, &t.game.Ratings[i], strings.TrimSpace(p.value))
		}
		if p.name == "B" || p.name == "W" || !sgfKnown[p.name] {
			continue
		}
		value := strings.TrimSpace(oneLine(p.value))
		if p.name == "SZ" && value != "" {
			if trouble := t.resize(value); trouble != nil {
				return nil, trouble
			}
		} else if value != "" && !t.inform(p.name, value) {
			remarks = append(remarks, p.name+": "+value)
		}
	}
	return remarks, nil
}

// inform reports false for game information that it has no place for.
func (t *sgfTree) inform(name, value string) bool {
	g := t.game
	switch name {
	case "RU":
		if variantNamedIn(value) == "" && !t.aside {
			t.leaveUnread(name)
			return true
		}
		return settle(t, &g.Start.Variant, variantNamedIn(value))
	case "XO":
		return settle(t, &g.Start.Opening, rules.Opening(strings.ToLower(value)))
	case "XS":
		g.Study = value == "1"
	case "RE":
		result, end := sgfResult(value)
		if !settle(t, &g.Result, result) {
			return false
		}
		g.End = cmp.Or(g.End, end)
	case "XE":
		if !t.aside {
			g.End = "" // more exact than RE
		}
	}
	for _, f := range g.sgfFields() {
		if f.name == name {
			return settle(t, f.value, value)
		}
	}
	return true
}

// settle fills an empty field from the main line, and reports whether the field has the value.
func settle[T ~string](t *sgfTree, field *T, value T) bool {
	if *field == "" && !t.aside {
		*field = value
	}
	return *field == value
}

func (t *sgfTree) resize(text string) *Problem {
	rows, trouble := parseSize(text)
	if trouble != nil {
		return trouble
	}
	if had := t.game.Start.Size; had != 0 && had != rows {
		return problem(CodeUnsupported, "SZ", "SZ makes the board %d×%[1]d after the game began on %d×%[2]d", rows, had)
	}
	t.game.Start.Size = rows
	return nil
}

// size settles the board at the first point that is read, since rows count from the top.
func (t *sgfTree) size() int {
	start := &t.game.Start
	if start.Size == 0 {
		start.Size = cmp.Or(t.options.Size, start.Variant.Size(), t.options.Variant.Size(), usualSize)
	}
	return start.Size
}

// variantNamedIn reads RU, which is free text. It takes only names that leave no doubt.
func variantNamedIn(text string) rules.Variant {
	switch text = strings.ToLower(text); {
	case strings.HasPrefix(text, "renju"):
		return rules.Renju
	case strings.Contains(text, "freestyle"):
		return rules.Freestyle
	case text == "gomoku" || text == "standard" || text == "standard gomoku":
		return rules.Gomoku
	case text == "pente":
		return rules.Pente
	default:
		return ""
	}
}

var sgfEnds = map[string]string{"resign": "R", "time": "T", "forfeit": "F"}

func sgfResult(text string) (result, end string) {
	winner, how, decided := strings.Cut(strings.ToLower(text), "+")
	if winner == "0" || winner == "draw" || how == "draw" {
		return "draw", ""
	}
	if result = map[string]string{"b": "black", "w": "white"}[winner]; !decided || result == "" {
		return "", ""
	}
	for name, letter := range sgfEnds {
		if how == name || strings.EqualFold(how, letter) {
			end = name
		}
	}
	return result, end
}

func (g *Game) sgfResult() string {
	switch g.Result {
	case "black":
		return "B+" + sgfEnds[g.End]
	case "white":
		return "W+" + sgfEnds[g.End]
	case "draw":
		return "0"
	default:
		return ""
	}
}
