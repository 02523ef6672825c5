package record

import (
	"bufio"
	"cmp"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// field ties a tag or a property of a file to a field of a Game.
type field struct {
	name  string
	value *string
}

func (g *Game) textTags() []field {
	return []field{
		{"Title", &g.Title}, {"Event", &g.Event}, {"Site", &g.Site}, {"Date", &g.Date},
		{"Black", &g.Black}, {"White", &g.White}, {"TimeControl", &g.TimeControl}, {"End", &g.End},
	}
}

// fromText reads the tags that tell how a game in Herna's own format starts.
func (r *reader) fromText(g *Game, tags map[string]string) *Problem {
	g.Start.Variant = rules.Variant(strings.ToLower(tags["game"]))
	g.Start.Opening = rules.Opening(strings.ToLower(tags["opening"]))
	g.Study = tags["study"] == "1"
	if text := cmp.Or(tags["size"], tags["boardsize"]); text != "" {
		size, trouble := parseSize(text)
		if trouble != nil {
			return trouble
		}
		g.Start.Size = size
	}
	for i, stones := range []*[]rules.Point{&g.Start.Black, &g.Start.White} {
		for t := range tokens(tags[[]string{"blackstones", "whitestones"}[i]]) {
			if t.kind != actionToken || t.action.Kind != rules.Place || !r.spend(1) {
				return problem(rules.CodeBadPoint, t.text, "%.20q is not a point such as h8", t.text)
			}
			*stones = append(*stones, t.action.At)
		}
	}
	return nil
}

const textWidth = 78

func writeText(w *bufio.Writer, g *Game) {
	tag := func(name, value string) {
		if value != "" {
			put(w, "[", name, ` "`, escape(oneLine(value), `"`), "\"]\n")
		}
	}
	tag("Format", "Herna 1")
	tag("Game", string(g.Start.Variant))
	if g.Study {
		tag("Study", "1")
	}
	tag("Opening", string(g.Start.Opening))
	tag("Size", strconv.Itoa(g.size()))
	for _, t := range g.textTags() {
		tag(t.name, *t.value)
	}
	tag("Result", score(g.Result))
	tag("BlackStones", pointList(g.Start.Black))
	tag("WhiteStones", pointList(g.Start.White))
	if g.Start.Next == rules.White {
		tag("Next", rules.White.String())
	}
	put(w, "\n")

	column := 0
	for _, word := range g.moveText() {
		if column > 0 && column+1+len(word) > textWidth {
			put(w, "\n")
			column = 0
		} else if column > 0 {
			put(w, " ")
			column++
		}
		put(w, word)
		column += len(word)
	}
	put(w, "\n\n")
}

// moveText gives the pieces of the main line that are kept together on a line.
func (g *Game) moveText() []string {
	var words []string
	words = appendComment(words, g.Notes)
	moves := 0
	for _, node := range g.mainLine() {
		word := timedAction(node)
		if node.Action.IsMove() {
			moves++
			word = strconv.Itoa(moves) + ". " + word
		}
		words = appendComment(append(words, word), node.Notes)
	}
	return append(words, score(g.Result))
}

func timedAction(node Node) string {
	if node.Spent.Milliseconds() > 0 {
		return node.Action.String() + "/" + formatSeconds(node.Spent) + "s"
	}
	return node.Action.String()
}

func appendComment(words []string, notes *Notes) []string {
	if notes == nil || notes.Comment == "" {
		return words
	}
	// With its brackets escaped, no line of a comment can be taken for a tag.
	return append(words, "{"+strings.ReplaceAll(escape(notes.Comment, "}"), "[", `\[`)+"}")
}

func score(result string) string {
	for _, r := range results {
		if r.result == result {
			return r.text
		}
	}
	return "*"
}

// scoreIn gives the result that a text such as "1-0" states, or "".
func scoreIn(text string) (result string) {
	for t := range tokens(text) {
		if t.kind == resultToken {
			result = cmp.Or(result, t.text)
		}
	}
	return result
}

func pointList(points []rules.Point) string {
	names := make([]string, len(points))
	for i, p := range points {
		names[i] = p.String()
	}
	return strings.Join(names, " ")
}

var lineBreaks = strings.NewReplacer("\n", " ", "\r", " ")

func oneLine(text string) string { return lineBreaks.Replace(text) }
