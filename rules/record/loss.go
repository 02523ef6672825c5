package record

import (
	"iter"
	"slices"

	"github.com/herna-hall/herna/rules"
)

// Loss names something that a game has and a format cannot hold. Its value is stable, and fit to be a key for translations.
type Loss string

// The losses, which Describe explains.
const (
	LostVariations  Loss = "variations"
	LostComments    Loss = "comments"
	LostLabels      Loss = "labels"
	LostStrayLabels Loss = "stray-labels"
	LostNames       Loss = "names"
	LostLongNames   Loss = "long-names"
	LostResult      Loss = "result"
	LostDetails     Loss = "details"
	LostTimes       Loss = "times"
	LostDecisions   Loss = "decisions"
	LostRules       Loss = "rules"
	LostOpening     Loss = "opening"
	LostSize        Loss = "size"
	LostSetUp       Loss = "set-up"
	LostHandicap    Loss = "handicap"
	LostEmpty       Loss = "empty"
	LostBounds      Loss = "bounds"
	LostLetters     Loss = "letters"
)

var lossesInWords = map[Loss]string{
	LostVariations:  "variations",
	LostComments:    "comments",
	LostLabels:      "labels and marks",
	LostStrayLabels: "a label on a point that has no move, or a second one",
	LostNames:       "the players' names",
	LostLongNames:   "the end of a very long name",
	LostResult:      "the result",
	LostDetails:     "the title, event, site, date and time control",
	LostTimes:       "thinking times",
	LostDecisions:   "swaps and offers",
	LostRules:       "the rules",
	LostOpening:     "the opening rule",
	LostSize:        "the board's size",
	LostSetUp:       "set-up stones, which become moves",
	LostHandicap:    "the handicap and other set-up stones",
	LostEmpty:       "a game without moves",
	LostBounds:      "separate games, which are merged into one tree",
	LostLetters:     "letters outside ASCII so that RenLib shows them, as it knows no UTF-8",
}

// Describe completes "the format cannot hold" in English.
func (l Loss) Describe() string { return lossesInWords[l] }

// cannotHold lists each format's losses, the gravest first.
var cannotHold = map[Format][]Loss{
	Text: {LostVariations, LostLabels},
	Plain: {
		LostVariations, LostComments, LostLabels, LostNames, LostResult, LostDetails, LostTimes, LostDecisions,
		LostRules, LostOpening, LostSize, LostSetUp, LostEmpty,
	},
	PSQ: {LostVariations, LostComments, LostLabels, LostLongNames, LostResult, LostDetails, LostDecisions, LostOpening, LostSetUp},
	Lib: {
		LostBounds, LostStrayLabels, LostNames, LostResult, LostDetails, LostTimes, LostDecisions,
		LostRules, LostOpening, LostSetUp, LostLetters,
	},
}

// Lost yields what the file does not hold of the games added so far, with the number of games that had it.
func (w *Writer) Lost() iter.Seq2[Loss, int] {
	return func(yield func(Loss, int) bool) {
		for _, loss := range cannotHold[w.format] {
			if games := w.lost[loss]; games > 0 && (loss != LostLetters || w.unicode) && !yield(loss, games) {
				return
			}
		}
	}
}

func (w *Writer) count(contents []Loss) {
	for _, loss := range contents {
		w.lost[loss]++
	}
	if w.games > 1 {
		w.lost[LostBounds] = w.games
	}
}

// contents lists all that some format would lose of a game.
func (g *Game) contents() []Loss {
	var found []Loss
	note := func(loss Loss, has bool) {
		if has && !slices.Contains(found, loss) {
			found = append(found, loss)
		}
	}
	notes := func(n *Notes) {
		note(LostComments, n != nil && n.Comment != "")
		note(LostLabels, n != nil && len(n.Labels) > 0)
	}
	notes(g.Notes)
	for _, node := range g.Tree() {
		notes(node.Notes)
		note(LostLabels, node.Marked)
		note(LostTimes, node.Spent.Milliseconds() > 0)
		note(LostDecisions, node.Action.Kind != rules.Place && node.Action.Kind != rules.Pass)
	}
	for text := range g.texts() {
		note(LostLetters, !isASCII(text))
	}
	note(LostVariations, len(g.mainLine()) < g.nodeCount())
	note(LostNames, g.Black != "" || g.White != "")
	note(LostLongNames, max(len(g.Black), len(g.White)) >= longestPSQName)
	note(LostResult, g.Result != "" || g.End != "")
	note(LostDetails, g.Title+g.Event+g.Site+g.Date+g.TimeControl != "")
	note(LostRules, g.Start.Variant != "")
	note(LostOpening, g.Start.Opening != "" && g.Start.Opening != rules.NoOpening)
	note(LostSize, g.size() != usualSize)
	note(LostSetUp, len(g.Start.Black) > 0)
	note(LostEmpty, len(g.Nodes)+len(g.Start.Black) == 0)
	return found
}

// texts yields the comments and labels.
func (g *Game) texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		each := func(n *Notes) bool {
			return n == nil || yield(n.Comment) && !slices.ContainsFunc(n.Labels, func(l Label) bool { return !yield(l.Text) })
		}
		for i, more := 0, each(g.Notes); more && i < g.nodeCount(); i++ {
			more = each(g.node(i).Notes)
		}
	}
}
