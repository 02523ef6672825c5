package gameimport

import (
	"regexp"
	"strconv"
	"strings"
)

// HighestRating is beyond any player's. A higher number in a file is something else.
const HighestRating = 4000

// grade is a number and perhaps a rank's word, and then a server's mark for a provisional one.
var grade = regexp.MustCompile(`^(\d+)(?:\.\d+)?[ -]?(k|kyu|级|級|d|dan|段|p|pro)?[?*]?$`)

var numerals = strings.NewReplacer("初", "1", "一", "1", "二", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9")

// meanRating is 0 unless both players have one.
func meanRating(worded [2]string) int {
	black, white := ratingOf(worded[0]), ratingOf(worded[1])
	if black == 0 || white == 0 {
		return 0
	}
	return (black + white) / 2
}

// ratingOf puts ranks where the European Go Federation does.
func ratingOf(text string) (rating int) {
	parts := grade.FindStringSubmatch(numerals.Replace(strings.ToLower(strings.TrimSpace(text))))
	if parts == nil {
		return 0
	}
	n, err := strconv.Atoi(parts[1])
	switch {
	case err != nil || n == 0 || n > HighestRating:
	case parts[2] == "":
		rating = n
	case strings.ContainsAny(parts[2], "k级級"):
		rating = max(2100-100*n, 100)
	case n > 9:
	case parts[2][0] == 'p':
		rating = 2670 + 30*n
	default:
		rating = 2000 + 100*n
	}
	return rating
}
