package record

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules/reversi"
)

// mostVariations bounds the memory of one game, since each variation is kept as a whole line.
const mostVariations = 10_000

var commented = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// mainLine parts a game's properties at its first closing bracket.
func mainLine(properties []property) (main, rest []property) {
	if end := slices.IndexFunc(properties, func(p property) bool { return p.name == ")" }); end >= 0 {
		return properties[:end], properties[end:]
	}
	return properties, nil
}

func namesOf(moves []reversi.Square) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.String()
	}
	return names
}

func (d *draft) lineTo(position *reversi.Game) []string {
	if d.Start == nil {
		return nil
	}
	return namesOf(position.Moves()[len(d.Start.Moves()):])
}

func (d *draft) comment(position *reversi.Game, text string) {
	if text == "" {
		return
	}
	if d.Comments == nil {
		d.Comments = map[string]string{}
	}
	key := strings.Join(d.lineTo(position), "")
	d.Comments[key] = strings.TrimSpace(d.Comments[key] + "\n" + text)
}

// vary walks the whole tree, and keeps what lies off the main line. A variation is cut where it has a fault.
func (d *draft) vary(main, rest []property) {
	if len(rest) <= 1 {
		return
	}
	var forks []draft
	walker, leaf := draft{now: d.Start.Clone()}, false
	for i, p := range slices.Concat(main, rest) {
		switch aside := i > len(main); {
		case p.name == "(":
			forks, leaf = append(forks, walker), aside
			walker.now = walker.now.Clone()
		case p.name == ")":
			if walker.fault != nil || leaf && len(d.Variations) == mostVariations {
				d.skip("variations")
			}
			if leaf && len(d.Variations) < mostVariations && len(d.lineTo(walker.now)) > 0 {
				d.Variations = append(d.Variations, d.lineTo(walker.now))
			}
			walker, forks, leaf = forks[len(forks)-1], forks[:len(forks)-1], false
		case p.name == "B" || p.name == "W":
			walker.play(p.line, colours[p.name], moveOf(p.value))
		case !aside:
		case p.name == "AB" || p.name == "AW" || p.name == "AE":
			walker.fail(p.line, "unsupported", p.name, "discs are set up in a variation")
		case isComment(p.name) && walker.fault != nil:
			d.skip("comments")
		case isComment(p.name):
			d.comment(walker.now, p.value)
		case isMark(p.name):
			d.skip("labels")
		}
	}
}

func isComment(name string) bool { return name == "C" || name == "GC" || name == "N" }

func isMark(name string) bool { return slices.Contains([]string{"LB", "TR", "SQ", "CR", "MA"}, name) }

// tree writes the moves as SGF, with their variations and comments.
func (g Game) tree() string {
	var text strings.Builder
	var write func(lines [][]string, made int, colour reversi.Colour)
	write = func(lines [][]string, made int, colour reversi.Colour) {
		if comment := g.Comments[strings.Join(lines[0][:made], "")]; comment != "" {
			text.WriteString("C[" + commented.Replace(comment) + "]")
		}
		var moves []string
		after := map[string][][]string{}
		for _, line := range lines {
			if len(line) > made {
				if after[line[made]] == nil {
					moves = append(moves, line[made])
				}
				after[line[made]] = append(after[line[made]], line)
			}
		}
		for _, move := range moves {
			at, _ := reversi.ParseSquare(move) // it is legal
			if len(moves) > 1 {
				text.WriteString("(")
			}
			text.WriteString(";" + initial(colour) + "[" + letters(at) + "]")
			if write(after[move], made+1, colour.Other()); len(moves) > 1 {
				text.WriteString(")")
			}
		}
	}
	write(slices.Concat([][]string{namesOf(g.Moves)}, g.Variations), 0, g.Start.Turn())
	return text.String()
}
