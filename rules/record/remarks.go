package record

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/rules"
)

// meaning is what a word that people write among their moves says.
type meaning struct {
	colour    rules.Colour
	won, lost bool // by that colour
	drawn     bool
	swap      bool
	end       string // a Game.End
}

var vocabulary = func() map[string]meaning {
	words := map[string]meaning{}
	for list, m := range map[string]meaning{
		"no by on out agreed": {},
		"black чёрные черные": {colour: rules.Black},
		"white белые":         {colour: rules.White},

		"swap swaps swapped swap2 noswap своп обмен смена 交换 不交换 výměna výmena zamiana csere": {swap: true},

		"win wins won выиграли":                         {won: true},
		"loses lost":                                    {lost: true},
		"黑胜 黑方胜 先手胜 先手赢 黒勝ち":                            {colour: rules.Black, won: true},
		"白胜 白方胜 后手胜 后手赢 白勝ち":                            {colour: rules.White, won: true},
		"time timeout 超时":                               {lost: true, end: "time"},
		"draw drawn ничья 和棋 平局 remíza remis döntetlen": {drawn: true},

		"resign resigns resigned resignation сдался сдалась сдались 认输 認輸 投了 vzdal vzdala poddał poddała feladta": {lost: true, end: "resign"},
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = m
		}
	}
	return words
}()

const longestPhrase = 5 // words, as in "black lost on time out"

// readWords reads a phrase such as "swap" or "White resigns", and gives its length, or 0 if there is none.
// A bare "resign" names no winner: people resign out of turn too.
func readWords(text string) (token, int) {
	var all meaning
	length := 0
	for range longestPhrase {
		rest := strings.TrimLeft(text[length:], " ")
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		m, known := vocabulary[strings.ToLower(rest[:len(rest)-len(after)])]
		if !known || m.colour != 0 && all != (meaning{}) {
			break
		}
		all = meaning{cmp.Or(all.colour, m.colour), all.won || m.won, all.lost || m.lost, all.drawn || m.drawn, all.swap || m.swap, cmp.Or(all.end, m.end)}
		length = len(text) - len(after)
	}
	t := token{kind: resultToken, words: text[:length], end: all.end}
	switch {
	case all.drawn:
		t.text = "draw"
	case all.won && all.colour != 0:
		t.text = all.colour.String()
	case all.lost && all.colour != 0:
		t.text = all.colour.Other().String()
	case all.won || all.lost:
	case all.swap:
		t.kind, t.text = remarkToken, t.words
	default:
		return token{}, 0
	}
	return t, length
}

// fifth is the move for which renju's openings have alternatives.
const fifth = 5

const (
	anyPoint     = `[a-z]\d\d?\b`
	fifthLabel   = `5[a-l]\b[\s:=.)]*` + anyPoint
	longestAside = 200
)

var (
	sgfScore      = regexp.MustCompile(`^(?i)[bw]\+(resign|time|forfeit|[rtf])?`)
	namesAPoint   = regexp.MustCompile(`(?i)(^|[^a-z])[a-z]\d|\bpass\b`)
	numberedAside = regexp.MustCompile(`^(?i)\s*([2-9]|[1-9]\d+)([.):]|[a-z]\b)`)
	orFifth       = regexp.MustCompile(`^(?i)(?:or|или|或者?|nebo|lub|albo|vagy)\s*` + anyPoint)
	// A list after 5A needs a move number to end it.
	otherFifths = regexp.MustCompile(`^(?i)(?:((?:/` + anyPoint + `)+)|(` + fifthLabel + `(?:[ ,]+` + anyPoint + `)*)[\s,;]*\d|(` + fifthLabel + `)\s*$)`)
)

// readRemark reads what people write among moves and is none: a phrase, other fifth
// moves, or an aside in brackets. Brackets that open the text may hold the game itself, and are no aside.
func readRemark(text string, afterMove bool) (token, int) {
	switch first := text[0]; {
	case first == '(' || first == '[':
		length := bracketed(text[:min(len(text), longestAside)])
		if length == 0 || text[1] == '/' { // what a tag such as [/s] does to the moves before it is unknown
			return token{}, 0
		}
		inside := text[1 : length-1]
		if t, n := readWords(inside); n > 0 && n == len(inside) {
			return t, length
		}
		if numbered := numberedAside.MatchString(inside); numbered || afterMove {
			return token{kind: remarkToken, text: inside, words: text[:length], fifths: !numbered && namesAPoint.MatchString(inside)}, length
		}
	case first == '/' || first == '5':
		if len(text) < 3 || !isLetter(text[1]) {
			break
		}
		if match := otherFifths.FindStringSubmatch(text); match != nil {
			found := match[1] + match[2] + match[3]
			return token{kind: remarkToken, text: strings.TrimPrefix(found, "/"), words: found, fifths: true}, len(found)
		}
	case strings.HasPrefix(text[1:], "+"):
		found := sgfScore.FindString(text)
		result, end := sgfResult(found)
		return token{kind: resultToken, text: result, words: found, end: end}, len(found)
	case !isDigit(first) && (len(text) == 1 || !isDigit(text[1])):
		if found := orFifth.FindString(text); found != "" && afterMove {
			return token{kind: remarkToken, text: found, words: found, fifths: true}, len(found)
		}
		t, length := readWords(text[:min(len(text), longestAside)])
		if length > 0 && afterMove && strings.HasPrefix(text[length:], ":") {
			length++
		}
		return t, length
	}
	return token{}, 0
}

// bracketed gives the length of text up to the bracket that closes its first, or 0.
func bracketed(text string) int {
	open := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[':
			open++
		case ')', ']':
			if open--; open == 0 {
				return i + 1
			}
		}
	}
	return 0
}
