package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainLine sums up a line of a plain file, to tell what part it plays.
type plainLine struct {
	moves, words int
	remarks      int // such as "swap", "resign" or "(5. g7)"
	leading      int // moves before the first word
	unbroken     int // the most moves with no word between them
	numbers      int
	first, last  int  // the first and last move numbers
	tail         int  // moves after the last number, or on the whole line if it has none
	scored       bool // it has a result
}

func survey(text string) plainLine {
	var l plainLine
	run := 0
	for t := range tokens(text) {
		switch t.kind {
		case actionToken:
			l.moves++
			l.tail++
			run++
			l.unbroken = max(l.unbroken, run)
			if l.words+l.remarks == 0 {
				l.leading++
			}
		case numberToken:
			if l.numbers++; l.numbers == 1 {
				l.first = t.number
			}
			l.last, l.tail = t.number, 0
		case otherToken:
			if isWord(t.text) {
				l.words, run = l.words+1, 0
			}
		case resultToken, remarkToken:
			if t.words != "" {
				l.remarks++
			}
			l.scored = l.scored || t.kind == resultToken && (t.words == "" || l.moves > 0)
		case timeToken, commentToken:
		}
	}
	if l.moves == 0 || l.moves == 1 && l.numbers == 0 {
		l.words += l.remarks // "D4 (Kagetsu)" and "Black wins" are titles
	}
	return l
}

// isWord tells prose from a mistyped move.
func isWord(text string) bool {
	return len(text) >= 3 && hasLetter(text) &&
		(utf8.RuneCountInString(text) > 4 || strings.IndexFunc(text, unicode.IsDigit) < 0)
}

func hasLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError })
}

// A title may name an opening or two, such as D4; this many in a row are a game, and must not vanish.
const fewestInARow = 3

func (l plainLine) surelyMoves() bool { return l.leading >= 2 || l.unbroken >= fewestInARow }

func (l plainLine) bare() bool { return l.numbers == 0 && !l.scored }

// Whole lines of moves that would otherwise read as words, and so as a title.
var (
	twoLetterMoves = regexp.MustCompile(`^(?i)(hh( ?[a-o][a-o])+|[a-o][a-o]( [a-o][a-o]){4,})$`)
	spacedMoves    = regexp.MustCompile(`^(?i)([a-s] \d\d?([ ,;]+|$)){3,}$`)
	spacedPoint    = regexp.MustCompile(`(?i)([a-s]) (\d)`)
)

// cutLabel parts a line at a colon, unless that is within the moves, as in "(5A: g7)".
func cutLabel(line string) (label, rest string, found bool) {
	if label, rest, found = strings.Cut(line, ": "); !found {
		label, rest, found = strings.Cut(line, "：")
	}
	return label, rest, found && survey(label).unbroken < fewestInARow && strings.Count(label, "(") <= strings.Count(label, ")")
}

// splitTitle finds the moves of a line, and any title that stands alone or before them.
func splitTitle(line string, size int) (title, moves string, summary plainLine) {
	if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return strings.TrimLeft(line, "#/ "), "", plainLine{}
	}
	if len(line) < 3*MaxDepth && twoLetterMoves.MatchString(line) {
		var spelled []string
		for pair := range slices.Chunk([]byte(strings.ReplaceAll(line, " ", "")), 2) {
			p, _ := sgfPoint(string(pair), size)
			spelled = append(spelled, p.String())
		}
		line = strings.Join(spelled, " ")
	}
	if len(line) < 6*MaxDepth && spacedMoves.MatchString(line) {
		line = spacedPoint.ReplaceAllString(line, "$1$2")
	}
	if label, rest, found := cutLabel(line); found && (survey(label).words > 0 || openingNames.MatchString(label)) {
		if summary = survey(rest); summary.moves > summary.words {
			return label, rest, summary
		}
	}
	summary = survey(line)
	if summary.words >= summary.moves && !summary.surelyMoves() && (summary.words > 0 || !summary.scored) {
		// What did not decode may be the spaces between moves.
		if !strings.Contains(line, undecodable) || !survey(strings.ReplaceAll(line, undecodable, " ")).surelyMoves() {
			return line, "", plainLine{}
		}
	}
	return "", line, summary
}
