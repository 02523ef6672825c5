package jabber

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/herna-hall/herna/internal/game"
)

// command is a message taken apart: "7 h8", "resign 7", "take k3x9q".
type command struct {
	game   int64    // its number, if one was given
	verb   string   // the first of the words
	words  []string // in lower case, without the number
	quotes bool     // it answers some earlier message, which may be about any game
}

// numberLast are the verbs that a game's number may also follow.
var numberLast = []string{"board", "resign", "abort", "draw"}

func parse(text string) (c command) {
	// NFKC undoes the full-width letters of a Chinese keyboard.
	for line := range strings.Lines(strings.ToLower(norm.NFKC.String(text))) {
		if strings.HasPrefix(line, ">") {
			c.quotes = true
			continue
		}
		// Keyboards add full stops, and other bots have taught people /help and !help.
		c.words = append(c.words, strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.:#/!`。", r) })...)
	}
	switch {
	case len(c.words) == 0:
		return c
	case number(c.words[0]) > 0:
		c.game, c.words = number(c.words[0]), c.words[1:]
	case len(c.words) == 2 && slices.Contains(numberLast, c.words[0]) && number(c.words[1]) > 0:
		c.game, c.words = number(c.words[1]), c.words[:1]
	}
	if len(c.words) == 0 {
		c.words = []string{"board"}
	}
	if slices.Equal(c.words, []string{"play", "on"}) {
		c.words = []string{game.PlayOn}
	}
	c.verb = c.words[0]
	return c
}

// number is 0 for a word that is none.
func number(word string) int64 {
	n, err := strconv.ParseUint(word, 10, 62)
	if err != nil {
		return 0
	}
	return int64(n)
}

// is reports whether the command is this verb with so many words after it. So talk that only begins like a command is none.
func (c command) is(verb string, arguments int) bool {
	return c.verb == verb && len(c.words) == 1+arguments
}
