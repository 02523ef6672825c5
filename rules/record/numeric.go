package record

import (
	"regexp"
	"strings"

	"github.com/herna-hall/herna/rules"
)

const numberPair = `\b\d\d?\s?[,，]\s?\d\d?\b`

var (
	pairOfNumbers = regexp.MustCompile(numberPair)
	pairsInARow   = regexp.MustCompile(numberPair + `[)\]}>]?[\s,;]*[(\[{<]?` + numberPair)
	rowOfNumbers  = regexp.MustCompile(`^[^\pL\d]*(?:\d{1,3}(?:[^\pL\d]+|$)){5,}$`)
	timeOfDay     = regexp.MustCompile(`(?:^|\s)\d\d?:\d\d(?::\d\d)?\s*$`)
	// inAColumn is one point, perhaps with its time or colour. Adjacent lines of those are one game.
	inAColumn = regexp.MustCompile(`^\D*` + numberPair + `(?:,\d+)?\D*$`)
	lonePair  = regexp.MustCompile(`^(?:1?\d|2[0-6]),(?:1?\d|2[0-6])(?:[\s;]|$)`)
)

// GivesPointsAsNumbers tells whether a line without a move such as h8 is rather a game, as in "8,8 8,9" or
// "112 113 97 98 82", than a title, a date or a score. Programs count such points from 0 or from 1,
// and from either side, so they cannot be read; but they must not be skipped.
func GivesPointsAsNumbers(line string) bool {
	if !strings.ContainsAny(line, "0123456789") {
		return false
	}
	pairs := len(pairOfNumbers.FindAllStringIndex(line, fewestInARow))
	return pairs == fewestInARow || pairs > 0 && (survey(line).words == 0 || pairsInARow.MatchString(line)) ||
		rowOfNumbers.MatchString(line) && !timeOfDay.MatchString(line)
}

// readPair reads a point such as 8,9 that stands as a word among moves, and gives its length, or 0.
// Taken for move numbers, it would change the colour of every later stone.
func readPair(text string) (token, int) {
	if digits := span(text, isDigit); digits == 0 || !strings.HasPrefix(text[digits:], ",") {
		return token{}, 0
	}
	pair := strings.TrimRight(lonePair.FindString(text), "; \t\r\n\f")
	return token{kind: pairToken, text: pair}, len(pair)
}

func pointsAsNumbers(text string) *Problem {
	text = strings.TrimSpace(text)
	return problem(rules.CodeBadPoint, text,
		"%.20q is not a move such as h8: programs count points as numbers in different ways", text)
}
