package record

import (
	"iter"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/reversi"
)

var (
	tagLine  = regexp.MustCompile(`^\[(\w+)\s+["“](.*)["”]\]$`)
	endScore = regexp.MustCompile(`(?:^|[\s(,;])(\d\d?|1/2)\s*[-–:]\s*(\d\d?|1/2)\)?$`)
	// token is a move, a pass, a move's number, or what people put between them.
	token   = regexp.MustCompile(`^(?:([a-z]\d+)|(pass|pa|ps|--)|\d+[.):]*|[\s,;.|/"'()*!?–—-])`)
	anyMove = regexp.MustCompile(`(?:^|[^a-z])[a-h][1-8]`)
	unquote = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// readTranscripts reads moves with or without spaces, numbers and passes, under optional tags as in PGN.
func readTranscripts(text string) iter.Seq[*draft] {
	return func(yield func(*draft) bool) {
		d, tagged, apart, number := newDraft(), false, false, 0
		next := func() bool {
			done := d
			d, tagged = newDraft(), false
			return yield(done)
		}
		for line := range strings.Lines(text) {
			number++
			line = strings.TrimSpace(line)
			begun := d.written > 0 || d.fault != nil && d.Start != nil
			if tag := tagLine.FindStringSubmatch(line); tag != nil {
				if (begun || tagged && apart) && !next() {
					return
				}
				d.readTag(number, tag[1], unquote.Replace(tag[2]))
				tagged, apart = true, false
				continue
			}
			line, _, _ = strings.Cut(strings.ToLower(norm.NFKC.String(line)), "#")
			moves, rest := movesIn(endScore.ReplaceAllString(line, ""))
			if moves == nil && !anyMove.MatchString(rest) && sgf.GivesPointsAsNumbers(line) {
				if begun && (d.fault == nil || d.fault.Code != "bad-point" || apart) && !next() {
					return
				}
				d.fail(number, "bad-point", line, "%.20q is not a move such as f5; put # before a title or a remark", line)
				apart = false
				continue
			}
			if moves == nil && !anyMove.MatchString(rest) {
				if apart = true; rest != "" {
					d.skip("comments") // a title, or a remark
				}
				continue
			}
			if begun && d.endsBefore(number, moves, apart, tagged || line[0] >= '1' && line[0] <= '9') && !next() {
				return
			}
			for _, move := range moves {
				d.play(number, reversi.None, move)
			}
			if apart = false; rest != "" {
				d.fail(number, "bad-point", rest, "%.20q is not a move such as f5; put # before a title or a remark", rest)
			}
		}
		if tagged || d.written > 0 || d.fault != nil {
			yield(d)
		}
	}
}

// movesIn gives a line's moves, up to the first text that is none.
func movesIn(line string) (moves []string, rest string) {
	for rest = line; ; {
		found := token.FindStringSubmatch(rest)
		switch {
		case found == nil && len(moves) == 1 && moves[0] == "pass": // the beginning of a word
			return nil, line
		case found == nil:
			return moves, rest
		case found[1] != "":
			moves = append(moves, found[1])
		case found[2] != "" && !strings.HasPrefix(rest, "---") && (found[2] != "--" || moves != nil):
			moves = append(moves, "pass")
		}
		rest = rest[len(found[0]):]
	}
}

// endsBefore tells whether a line's moves are those of another game. A line that reads as well either way is a fault.
func (d *draft) endsBefore(line int, moves []string, apart, numbered bool) bool {
	if moves == nil {
		return apart || d.now.Over()
	}
	afresh, onward := legalOf(reversi.New(), moves), legalOf(d.now.Clone(), moves)
	switch {
	case d.fault != nil || d.now.Over():
		return afresh > 0 || apart || d.now.Over() && moves[0] != "pass"
	case afresh == 0 || afresh < onward:
		return false
	case apart || afresh > onward:
		return true
	case !numbered && len(moves) > 2: // shorter lines are a column of moves, or of pairs
		d.fail(line, "joined", "", "the line could begin a game, or go on with this one; put an empty line before it, or join it to the line above")
		return true
	}
	return false
}

// legalOf counts how many of the moves can be played.
func legalOf(g *reversi.Game, moves []string) int {
	trial := draft{now: g}
	for i, move := range moves {
		if trial.play(0, reversi.None, move); trial.fault != nil {
			return i
		}
	}
	return len(moves)
}

func (d *draft) readTag(line int, name, value string) {
	texts := map[string]*string{
		"black": &d.Black, "white": &d.White, "date": &d.Date, "event": &d.Event, "site": &d.Site, "end": &d.End,
		"blackelo": &d.Ratings[0], "whiteelo": &d.Ratings[1],
	}
	switch name = strings.ToLower(name); {
	case texts[name] != nil:
		*texts[name] = value
	case name == "game" && !isReversi(value):
		d.refuse(line, "unknown-game", value, "%.20q is not Reversi", value)
	case name == "result":
		if score := endScore.FindStringSubmatch(value); score != nil {
			black, _ := strconv.Atoi(score[1]) // a half each is a draw too
			white, _ := strconv.Atoi(score[2])
			d.decide(float64(black - white))
		}
	}
}
