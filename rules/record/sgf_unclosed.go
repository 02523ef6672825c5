package record

import (
	"regexp"
	"strings"
)

// announced is the beginning of a node that is surely a game's first.
var announced = regexp.MustCompile(`^\s*;(?:[^;]*?[\]\s])?(?:GM|FF)\s*\[`)

// endUnclosed takes a game that has reached the end of the file, or the next game, with so many brackets open.
// Its text is from just inside the first. Only that one may be left open, and only after a whole value or variation.
// Unless the game is announced, its variations could as well be later games.
func (r *reader) endUnclosed(game string, open int, varied bool) *Problem {
	game = strings.TrimSpace(game)
	if open != 1 || !strings.HasSuffix(game, "]") && !strings.HasSuffix(game, ")") || varied && !announced.MatchString(game) {
		return unclosed()
	}
	r.file.Unclosed = true
	return nil
}

// endBefore is endUnclosed for a game whose latest variation, opened at that place, has turned out to be the next game.
func (r *reader) endBefore(scan *sgfScanner, start, opened, open int, varied bool) *Problem {
	if scan.pos = opened; !announced.MatchString(scan.text[opened+1:]) {
		return unclosed()
	}
	return r.endUnclosed(scan.text[start:opened], open-1, varied)
}

func unclosed() *Problem {
	return problem(CodeSyntax, "", "the game has no closing bracket; is the file cut short?")
}
