package record

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// tags pairs each tag of the text format with the property of SGF that says the same.
var tags = [][2]string{
	{"Game", "GM"}, {"Size", "SZ"}, {"Rules", "RU"}, {"Komi", "KM"}, {"Handicap", "HA"}, {"Event", "EV"}, {"Site", "PC"}, {"Date", "DT"},
	{"Black", "PB"}, {"White", "PW"}, {"Result", "RE"}, {"End", "XE"}, {"First", "PL"},
}

var (
	tagLine    = regexp.MustCompile(`^\[(\w+)\s+(".*")\]$`)
	moveNumber = regexp.MustCompile(`^\d+[.)]?$`)
)

// readText takes each line of moves for a game; under tags, all up to the next empty line.
func readText(text string, options Options) iter.Seq[*draft] {
	start, parse := options.Settings, weiqi.ParsePoint
	if start.Size = cmp.Or(start.Size, usualSize); start.Rules == "" {
		start.Rules, start.Komi = weiqi.Japanese, weiqi.DefaultKomi(weiqi.Japanese, 0)
	}
	if options.SkipI {
		parse = weiqi.ParseLabel
	}
	return func(yield func(*draft) bool) {
		var d *draft
		number, tagged := 0, false
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) + "\n\n") {
			number++
			line = strings.TrimSpace(line)
			tag := tagLine.FindStringSubmatch(line)
			if d != nil && (!tagged || line == "" && d.now != nil || tag != nil && (d.now != nil || tag[1] == "Game")) {
				if !yield(d.finish(number - 1)) {
					return
				}
				d = nil
			}
			if line == "" || line[0] == '#' {
				continue
			} else if d == nil {
				d, tagged = &draft{Game: Game{Settings: start}}, tag != nil
			}
			if tag != nil {
				d.readTag(number, tag[1], tag[2])
				continue
			}
			for _, word := range movesIn(line) {
				d.play(number, weiqi.None, word, parse)
			}
		}
		if d != nil {
			yield(d.finish(number))
		}
	}
}

// movesIn leaves out the moves' numbers. Two numbers in a row are rather a point, such as 4,16, and stay to be refused.
func movesIn(line string) (moves []string) {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	for i, word := range words {
		if !moveNumber.MatchString(word) {
			moves = append(moves, word)
		} else if i > 0 && moveNumber.MatchString(words[i-1]) && !strings.ContainsAny(words[i-1]+word, ".)") {
			moves = append(moves, words[i-1]+","+word)
		}
	}
	return moves
}

func (d *draft) readTag(line int, name, quoted string) {
	value, err := strconv.Unquote(quoted)
	if err != nil {
		value = strings.Trim(quoted, `"`)
	}
	lists := map[string]*[]weiqi.Point{"SetupBlack": &d.Settings.Black, "SetupWhite": &d.Settings.White, "Dead": &d.Dead}
	if list := lists[name]; list != nil {
		if *list, err = weiqi.ParsePoints(strings.Fields(value), d.Settings.Size); err != nil {
			d.broke(line, value, err)
		}
		d.Counted = d.Counted || name == "Dead"
	} else if name == "First" {
		d.Settings.First = colours[value]
	}
	for _, tag := range tags {
		if tag[0] == name {
			d.inform(line, tag[1], value)
		}
	}
}

// Text writes the moves under tags, as in PGN.
func Text(g Game) (string, []string, error) {
	end, count, err := g.replay()
	if err != nil {
		return "", nil, err
	}
	said := map[string]string{"GM": "go", "SZ": strconv.Itoa(end.Size())}
	for _, p := range g.describe(end, count) {
		said[p.Name] = p.Value
	}
	var text strings.Builder
	write := func(name, value string, wanted bool) {
		if wanted {
			fmt.Fprintf(&text, "[%s %q]\n", name, value)
		}
	}
	for _, tag := range tags {
		write(tag[0], said[tag[1]], said[tag[1]] != "")
	}
	s := end.Settings()
	write("SetupBlack", spell(s.Black), len(s.Black) > 0)
	write("SetupWhite", spell(s.White), len(s.White) > 0)
	write("Dead", spell(count.Dead), g.Counted)
	return text.String() + spell(g.Moves) + "\n\n", nil, nil
}

// Plain writes the moves alone, on one line.
func Plain(g Game) (text string, lost []string, err error) {
	if len(g.Moves) == 0 {
		return "", []string{string(sgf.LostEmpty)}, nil
	}
	note := func(loss sgf.Loss, had bool) {
		if had {
			lost = append(lost, string(loss))
		}
	}
	s := g.Settings
	note(sgf.LostHandicap, s.Handicap+len(s.Black)+len(s.White) > 0 || s.First == weiqi.White)
	note(sgf.LostSize, s.Size != usualSize)
	note(sgf.LostRules, s.Rules != weiqi.Japanese || s.Komi != weiqi.DefaultKomi(weiqi.Japanese, 0))
	note(sgf.LostNames, g.Black+g.White != "")
	note(sgf.LostResult, g.Result != "")
	note(sgf.LostDetails, g.Date+g.Event+g.Site != "")
	return spell(g.Moves) + "\n", lost, nil
}

func spell(points []weiqi.Point) string { return strings.Join(weiqi.Names(points), " ") }
