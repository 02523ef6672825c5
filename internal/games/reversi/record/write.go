package record

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

// Writer spells a game so that several can be joined, and tells what it leaves out as game.Format.Write does.
type Writer func(Game) (text string, lost []string, err error)

var (
	bracketed = strings.NewReplacer(`\`, `\\`, `]`, `\]`, "\n", " ")
	quoted    = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")
)

func (g Game) setUp() bool {
	return g.Start.Board() != reversi.Start() || g.Start.Turn() != reversi.Black
}

// lead is Black's in discs. A win off the board takes them all, unless its file said otherwise.
func (g Game) lead() (discs int, counted bool) {
	final := g.Start.Clone()
	_, _ = final.PlayAll(g.Moves) // they are legal
	if black, white := final.Score(); g.End == game.Count {
		return black - white, true
	}
	if g.Lead != 0 {
		return int(g.Lead), g.End == ""
	}
	return map[string]int{"black": 64, "white": -64}[g.Result], false
}

// Transcript writes f5d6c3.
func Transcript(g Game) (string, []string, error) { return bare(g, "") }

// Plain writes f5 d6 c3.
func Plain(g Game) (string, []string, error) { return bare(g, " ") }

func bare(g Game, separator string) (text string, lost []string, err error) {
	if g.setUp() {
		return "", nil, game.ErrUnfit
	}
	if len(g.Moves) == 0 {
		return "", []string{"empty"}, nil
	}
	if g.Black+g.White != "" {
		lost = append(lost, "names")
	}
	if g.Result != "" && g.End != game.Count {
		lost = append(lost, "result")
	}
	if g.Date+g.Event+g.Site != "" {
		lost = append(lost, "details")
	}
	return Spell(g.Moves, separator) + "\n", lost, nil
}

// Text writes a transcript under tags, as in PGN.
func Text(g Game) (string, []string, error) {
	if g.setUp() {
		return "", nil, game.ErrUnfit
	}
	result := ""
	if lead, _ := g.lead(); g.Result != "" {
		result = fmt.Sprintf("%d-%d", 32+lead/2, 32-lead/2)
	}
	tags := fields("[%s \"%s\"]\n", quoted, "Game", "reversi", "Event", g.Event, "Site", g.Site, "Date", g.Date,
		"Black", g.Black, "White", g.White, "Result", result, "End", g.End)
	return tags + Spell(g.Moves, " ") + "\n\n", nil, nil
}

// GGF writes the Generic Game Format of NBoard and the Generic Game Server.
func GGF(g Game) (text string, lost []string, err error) {
	result := "?"
	if lead, _ := g.lead(); g.Result != "" {
		result = fmt.Sprintf("%+d", lead) + map[string]string{"resign": ":r", "abandon": ":r", "time": ":t", "agreement": ":s"}[g.End]
	}
	if g.Event != "" {
		lost = []string{"details"}
	}
	signs, board := [...]string{reversi.None: "-", reversi.Black: "*", reversi.White: "O"}, "8"
	for at := range reversi.Pass {
		if at.Column() == 0 {
			board += " "
		}
		for colour, sign := range signs {
			if g.Start.Discs(reversi.Colour(colour)).Has(at) {
				board += sign
			}
		}
	}
	head := fields("%s[%s]", bracketed, "GM", "Othello", "PC", g.Site, "DT", g.Date, "PB", g.Black, "PW", g.White,
		"TY", "8", "RE", result, "BO", board+" "+signs[g.Start.Turn()])
	return "(;" + head + g.ggfMoves() + ";)\n", lost, nil
}

// SGF writes GM[2], with points as two letters.
func SGF(g Game) (string, []string, error) {
	result := map[string]string{"black": "B+", "white": "W+", "draw": "0"}[g.Result]
	if lead, counted := g.lead(); counted && lead != 0 {
		result += fmt.Sprint(max(lead, -lead))
	} else if lead != 0 {
		result += map[string]string{"resign": "R", "time": "T", "abandon": "F", "forfeit": "F"}[g.End]
	}
	head := fields("%s[%s]", bracketed, "FF", "4", "GM", "2", "CA", "UTF-8", "SZ", "8",
		"PB", g.Black, "PW", g.White, "RE", result, "DT", g.Date, "EV", g.Event, "PC", g.Site)
	for _, colour := range []reversi.Colour{reversi.Black, reversi.White} {
		name := "A" + initial(colour)
		for at := range g.Start.Discs(colour).All() {
			head, name = head+name+"["+letters(at)+"]", ""
		}
	}
	return "(;" + head + "PL[" + initial(g.Start.Turn()) + "]\n" + g.tree() + ")\n", nil, nil
}

func letters(at reversi.Square) string {
	if at == reversi.Pass {
		return ""
	}
	return fmt.Sprintf("%c%c", 'a'+at.Column(), 'a'+at.Row())
}

func initial(colour reversi.Colour) string { return strings.ToUpper(colour.String()[:1]) }

func (g Game) ggfMoves() string {
	var text strings.Builder
	colour := g.Start.Turn()
	for _, move := range g.Moves {
		name := "PA"
		if move != reversi.Pass {
			name = move.String()
		}
		fmt.Fprintf(&text, "%s[%s]", initial(colour), name)
		colour = colour.Other()
	}
	return text.String()
}

// fields writes each name with its value, unless that is empty.
func fields(format string, escape *strings.Replacer, pairs ...string) string {
	var text strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			fmt.Fprintf(&text, format, pairs[i], escape.Replace(pairs[i+1]))
		}
	}
	return text.String()
}
