package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules/reversi"
)

// Five-in-a-row spells its points alike, but its games do not keep to Reversi's rules or squares for so many moves.
const tellingLegal, tellingSquares, tellingGames = 3, 12, 10

var (
	gameNamed = regexp.MustCompile(`(?i)\bGM\s*\[\s*(\w+)\s*\]|\[Game "(\w+)"\]`)
	anyPoint  = regexp.MustCompile(`[a-z]\d+`)
)

// Claims tells whether a file is WTHOR, names Reversi as its first game, or names none and reads as a transcript.
func Claims(head []byte) bool {
	if isWTHOR(head) {
		return true
	}
	text, _ := decode(head, "")
	if named := gameNamed.FindStringSubmatch(text); named != nil {
		return isReversi(named[1] + named[2])
	}
	return !treeStart.MatchString(text) && (beginsLegally(text) || keepsToTheSquares(text))
}

func beginsLegally(text string) bool {
	longest, games := 0, 0
	for d := range readTranscripts(text) {
		if longest = max(longest, len(d.now.Moves())); d.fault != nil {
			return longest >= tellingSquares
		}
		if games++; games == tellingGames {
			break
		}
	}
	return longest >= tellingLegal
}

// keepsToTheSquares knows a transcript with an early slip, which should be reported and not taken for another game.
func keepsToTheSquares(text string) bool {
	points, start := anyPoint.FindAllString(strings.ToLower(text), -1), reversi.Start()
	return len(points) >= tellingSquares && legalOf(reversi.New(), points[:1]) == 1 && !slices.ContainsFunc(points, func(point string) bool {
		at, err := reversi.ParseSquare(point)
		return err != nil || !start.Empty().Has(at)
	})
}
