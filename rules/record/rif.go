package record

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// rifEntry is an element of one of the lists in RenjuNet's database, which refer to each other by id.
type rifEntry struct {
	Attributes []xml.Attr `xml:",any,attr"`
	Moves      []string   `xml:"move"`
	Info       string     `xml:"info"`
}

func (e rifEntry) get(name string) string {
	for _, a := range e.Attributes {
		if strings.EqualFold(a.Name.Local, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

type rifKey struct{ kind, id string }

// rifLists are the entries that games refer to.
type rifLists map[rifKey]rifEntry

// rifEntries gives each element of the given kinds to visit, with its line. It stops at XML that is damaged.
func (r *reader) rifEntries(text string, visit func(kind string, e rifEntry, line int), kinds ...string) *Problem {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity // names have a bare & now and then
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for r.fatal == nil {
		next, err := decoder.Token()
		line, _ := decoder.InputPos()
		if start, ok := next.(xml.StartElement); ok && slices.Contains(kinds, start.Name.Local) {
			var e rifEntry
			from := decoder.InputOffset()
			if err = decoder.DecodeElement(&e, &start); err == nil && strings.Contains(text[from:decoder.InputOffset()], "<game ") {
				return problem(CodeSyntax, start.Name.Local, "<%s> is not closed before the next game", start.Name.Local).atLine(line)
			} else if err == nil {
				visit(start.Name.Local, e, line)
			}
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return problem(CodeSyntax, "", "the rest of the file cannot be read: %v", err).atLine(line)
		}
	}
	return nil
}

func (r *reader) readRIF(text string) {
	// The lists are read first, since they may stand on either side of the games.
	lists, outside := rifLists{}, text
	if from, to := strings.Index(text, "<games>"), strings.LastIndex(text, "</games>"); from >= 0 && from < to {
		outside = text[:from] + text[to+len("</games>"):]
	}
	_ = r.rifEntries(outside, func(kind string, e rifEntry, _ int) { // any damage is met again below
		lists[rifKey{kind, e.get("id")}] = e
	}, "rule", "player", "tournament", "city")

	if trouble := r.rifEntries(text, func(_ string, e rifEntry, line int) {
		g := r.rifGame(e, lists)
		r.finish(g, line, r.rifMoves(g, e))
	}, "game"); trouble != nil {
		r.finish(&Game{}, 0, trouble)
	}
}

var (
	rifResults    = map[string]string{"1": "black", "0.5": "draw", "0": "white"}
	rifAttributes = []string{"id", "black", "white", "bresult", "tournament", "rule", "alt"}
)

func (r *reader) rifGame(e rifEntry, lists rifLists) *Game {
	name := func(colour string) string {
		player := lists[rifKey{"player", e.get(colour)}]
		return strings.TrimSpace(player.get("name") + " " + player.get("surname"))
	}
	event := lists[rifKey{"tournament", e.get("tournament")}]
	g := &Game{
		Black: name("black"), White: name("white"), Result: rifResults[e.get("bresult")],
		Event: event.get("name"), Date: event.get("start"), Site: lists[rifKey{"city", event.get("city")}].get("name"),
	}
	if g.Start = rifRules(lists[rifKey{"rule", e.get("rule")}].get("name")); g.Start.Opening == "" && e.get("rule") != "" {
		r.leaveUnread("rule")
	}
	for _, a := range e.Attributes {
		if a.Value != "" && !slices.Contains(rifAttributes, a.Name.Local) {
			r.leaveUnread(a.Name.Local)
		}
	}
	r.comment(g, -1, strings.TrimSpace(e.Info))
	return g
}

func (r *reader) rifMoves(g *Game, e rifEntry) *Problem {
	trouble := r.readMoveText(g, strings.Join(e.Moves, " "), RIF)
	if others := e.get("alt"); others != "" {
		r.comment(g, min(len(g.Nodes), fifth)-1, "5A: "+others)
	}
	return trouble
}

var (
	notInRuleName = regexp.MustCompile(`[^\pL\d]|gomoku|renju`)
	rifOpenings   = map[string]rules.Opening{
		"rif": rules.RIF, "yamaguchi": rules.Yamaguchi, "taraguchi5": rules.Taraguchi5, "taraguchi10": rules.Taraguchi10,
		"soosorv4": rules.Soosorv4, "soosorv8": rules.Soosorv8,
	}
	soosorv = strings.NewReplacer("soosõrv", "soosorv", "soosyrv", "soosorv")
)

// rifRules takes from a rule's name only what leaves no doubt.
func rifRules(name string) rules.Setup {
	name = soosorv.Replace(strings.ToLower(name))
	short := notInRuleName.ReplaceAllString(name, "")
	var start rules.Setup
	switch {
	case strings.Contains(name, "gomoku"):
		start.Variant = rules.Gomoku
	case strings.Contains(name, "renju") || rifOpenings[short] != "":
		start.Variant, start.Opening = rules.Renju, rifOpenings[short]
	}
	if start.Variant != "" && short == string(rules.Swap2) {
		start.Opening = rules.Swap2
	}
	return start
}
