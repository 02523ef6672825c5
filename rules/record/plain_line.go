package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/rules"
)

// plainLine sums up a line of a plain file, to tell what part it plays.
type plainLine struct {
	moves, words int
	remarks      int // such as "swap", "resign" or "(5. g7)"
	leading      int // moves before the first word
	unbroken     int // the most moves with no word between them
	colours      int // moves that have their colour's name before them
	numbers      int
	first, last  int  // the first and last move numbers
	tail         int  // moves after the last number, or on the whole line if it has none
	scored       bool // it has a result
	numeric      bool // it gives points as numbers
}

func survey(text string) plainLine {
	var l plainLine
	var latest rules.Action
	run, resigned := 0, false
	for t := range tokens(text) {
		switch t.kind {
		case actionToken:
			latest = t.action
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
			resigned = resigned || t.end == "resign"
		case colourToken:
			l.colours++
		case timeToken, commentToken, pairToken:
		}
	}
	// "D4 (Kagetsu)", "I7 draw" and "Black wins" are titles, and "h8 resign" is a game.
	if l.moves == 0 || l.moves == 1 && l.numbers+l.colours == 0 && !resigned && latest != renjuCentre &&
		(!l.scored || openingNames.MatchString(strings.ToUpper(latest.String()))) {
		l.words += l.remarks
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

func (l plainLine) bare() bool { return l.numbers == 0 && !l.scored && !l.numeric }

func (l plainLine) coloured() bool { return l.colours > 0 && l.colours == l.moves && l.words == 0 }

// Whole lines of moves that would otherwise read as words, and so as a title.
var (
	twoLetterMoves = regexp.MustCompile(`^(?i)(hh( ?[a-o][a-o])+|[a-o][a-o]( [a-o][a-o]){4,})$`)
	spacedMoves    = regexp.MustCompile(`^(?i)([a-s] \d\d?([ ,;]+|$)){3,}$`)
	bracketedMoves = regexp.MustCompile(`^(?:[;\s]*` + bracketedMove.String() + `){2,};?$`)
	bracketedMove  = regexp.MustCompile(`[BW]\[[a-zA-Z](?:[a-zA-Z]|\d\d?)\]`)
	spacedPoint    = regexp.MustCompile(`(?i)([a-s]) (\d)`)
)

var (
	// gluedLabel has no space before its moves, as in "棋谱h8i9j10" and "moves=h8i9j10".
	gluedLabel = regexp.MustCompile(`^(?i)([\pL\d ]*?\p{Han}|\pL[\pL\d ]*[:=])((?:[a-z]\d\d?[ ,]*){3}.*)`)
	// strangeMoves are points in a spelling that is not read. As a title, their game would vanish.
	strangeMoves = regexp.MustCompile(`^(?i)(?:(?:\d\d?[a-z]\b|[bw]?[(\[<][a-z],? ?\d\d?[)\]>])[ ,;-]*){3,}$`)
)

// spellBracketed turns a move of SGF, such as B[hh] or B[h8], into "B h8".
func spellBracketed(move string, size int) string {
	name := move[2 : len(move)-1]
	if at, ok := sgfPoint(name, size); ok {
		name = at.String()
	}
	return " " + move[:1] + " " + name + " "
}

// cutLabel parts a line at a colon, unless that is within the moves, as in "(5A: g7)".
func cutLabel(line string) (label, rest string, found bool) {
	if label, rest, found = strings.Cut(line, ": "); !found {
		label, rest, found = strings.Cut(line, "：")
	}
	if !found && (!isASCII(line) || strings.ContainsAny(line, ":=")) {
		if match := gluedLabel.FindStringSubmatch(line); match != nil && survey(line).leading == 0 {
			label, rest, found = strings.TrimRight(match[1], ":="), match[2], true
		}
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
	if strings.HasSuffix(strings.TrimRight(line, ";"), "]") && bracketedMoves.MatchString(line) {
		line = bracketedMove.ReplaceAllStringFunc(line, func(move string) string { return spellBracketed(move, size) })
	}
	if summary = survey(line); summary.moves == 0 && GivesPointsAsNumbers(line) {
		return "", line, plainLine{numeric: true}
	}
	if label, rest, found := cutLabel(line); found && !summary.coloured() && (survey(label).words > 0 || openingNames.MatchString(label)) {
		if after := survey(rest); after.moves > after.words {
			return label, rest, after
		}
	}
	if summary.moves < fewestInARow && strangeMoves.MatchString(line) {
		return "", line, plainLine{moves: fewestInARow}
	}
	if summary.words >= summary.moves && !summary.surelyMoves() && (summary.words > 0 || !summary.scored) {
		// What did not decode may be the spaces between moves.
		if !strings.Contains(line, undecodable) || !survey(strings.ReplaceAll(line, undecodable, " ")).surelyMoves() {
			return line, "", plainLine{}
		}
	}
	return "", line, summary
}
