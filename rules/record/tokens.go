package record

import (
	"iter"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/rules"
)

// A token is one piece of move text, as plain strings and the tagged formats have it.
type token struct {
	kind   tokenKind
	text   string
	action rules.Action  // actionToken
	number int           // numberToken
	marked bool          // numberToken: "12." or "12)", and so surely no time, date or rating
	spent  time.Duration // timeToken
	colour rules.Colour  // colourToken

	words  string // remarkToken, or a resultToken that is no score: as it was written
	end    string // resultToken: a Game.End
	fifths bool   // remarkToken: it names points, which only after the fifth move are surely not played
}

type tokenKind int

const (
	actionToken  tokenKind = iota
	numberToken            // "12." before a move or a pair of moves
	timeToken              // "/3.2s" after a move
	commentToken           // in braces
	resultToken            // its text is a Game.Result
	remarkToken            // "swap", "(5. g7)" and the like
	colourToken            // "B" or "White" before a move
	pairToken              // "8,9" after a move
	otherToken
)

var results = []struct{ text, result string }{
	{"1-0", "black"}, {"0-1", "white"}, {"1/2-1/2", "draw"}, {"*", ""},
	{"1:0", "black"}, {"0:1", "white"}, {"1–0", "black"}, {"0–1", "white"}, {"½-½", "draw"}, {"0.5-0.5", "draw"},
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;|.-–—\"'“”‘’«»_•!?>→…、。\u200b", r)
}

// tokens splits move text. It never fails: what it does not know is an otherToken.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		text, afterMove := latinise(text), false
		for {
			before := text
			if text = strings.TrimLeftFunc(text, isSeparator); text == "" {
				return
			}
			t, length := readRemark(text, afterMove)
			if length == 0 && afterMove && len(before) > len(text) && !strings.HasSuffix(before[:len(before)-len(text)], ",") {
				t, length = readPair(text)
			}
			if length == 0 && len(text) > 2 && !isDigit(text[0]) && !isDigit(text[1]) {
				t, length = readColour(text)
			}
			if length == 0 {
				t, length = nextToken(text)
			}
			afterMove = afterMove || t.kind == actionToken
			if text = text[length:]; !yield(t) {
				return
			}
		}
	}
}

func nextToken(text string) (token, int) {
	for _, r := range results {
		if strings.HasPrefix(text, r.text) && span(text[len(r.text):], isDigit) == 0 {
			return token{kind: resultToken, text: r.result}, len(r.text)
		}
	}
	switch first := text[0]; {
	case isDigit(first):
		digits := span(text, isDigit)
		number, _ := strconv.Atoi(text[:digits]) // out of range is as good as any other wrong number
		marked := strings.HasPrefix(text[digits:], ")") ||
			strings.HasPrefix(text[digits:], ".") && span(text[digits+1:], func(c byte) bool { return isDigit(c) || c == '.' }) == 0
		return token{kind: numberToken, number: number, marked: marked}, digits + span(text[digits:], func(c byte) bool { return c == ')' || c == ':' })
	case first == '{':
		if comment, length, closed := unescape(text[1:], '}'); closed {
			return token{kind: commentToken, text: comment}, 1 + length
		}
		return token{kind: otherToken, text: "{"}, len(text)
	case first == '/':
		length := 1 + span(text[1:], func(c byte) bool { return isDigit(c) || c == '.' })
		if spent, ok := parseSeconds(text[1:length]); ok && length < len(text) && text[length]|0x20 == 's' {
			return token{kind: timeToken, spent: spent}, length + 1
		}
	case isLetter(first):
		length := actionLength(text)
		if action, err := rules.ParseAction(text[:length], rules.MaxSize); err == nil {
			return token{kind: actionToken, text: text[:length], action: action}, length
		}
	}
	_, length := utf8.DecodeRuneInString(text)
	if end := strings.IndexFunc(text[length:], isSeparator); end >= 0 {
		length += end
	} else {
		length = len(text)
	}
	return token{kind: otherToken, text: text[:length]}, length
}

// actionLength finds where an action ends, even with no space before the next.
func actionLength(text string) int {
	const passLength = len("pass")
	switch letters := span(text, isLetter); {
	case letters == 1:
		return 1 + span(text[1:], isDigit)
	case letters == passLength+1 && span(text[letters:], isDigit) > 0:
		return passLength
	case strings.HasPrefix(text[letters:], ":"):
		return letters + 1 + span(text[letters+1:], func(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' })
	default:
		return letters
	}
}

func span(text string, accept func(byte) bool) int {
	n := 0
	for n < len(text) && accept(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// unescape reads up to and including the closing character. A backslash makes
// the next character literal, and removes a line end.
func unescape(text string, closer byte) (value string, length int, closed bool) {
	if n := span(text, func(c byte) bool { return c != closer && c != '\\' }); n < len(text) && text[n] == closer {
		return strings.Clone(text[:n]), n + 1, true
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == closer:
			return out.String(), i + 1, true
		case c != '\\' || i+1 == len(text):
			out.WriteByte(c)
		default:
			if i++; text[i] != '\n' {
				out.WriteByte(text[i])
			}
		}
	}
	return "", len(text), false
}

func escape(text, closer string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), closer, `\`+closer)
}

// longestThought keeps absurd times from overflowing a Duration.
const longestThought = 1000 * 24 * time.Hour

// parseSeconds reads a time to the millisecond.
func parseSeconds(text string) (time.Duration, bool) {
	seconds, err := strconv.ParseFloat(text, 64)
	ok := err == nil && seconds >= 0 && seconds <= longestThought.Seconds()
	if !ok {
		return 0, false
	}
	return time.Duration(math.Round(seconds*1000)) * time.Millisecond, true
}

func formatSeconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64)
}
