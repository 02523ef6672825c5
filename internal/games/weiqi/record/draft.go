package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

const usualSize = 19

// draft is a game being read. After its first fault it takes no more moves.
type draft struct {
	Game
	now   *weiqi.Game // nil until the first move
	fault *game.Fault

	setup  map[weiqi.Point]weiqi.Colour // what SGF has put down so far
	listed int
}

func (d *draft) fail(line int, code, value, format string, args ...any) {
	if d.fault == nil {
		d.fault = &game.Fault{Line: line, Code: code, Value: fmt.Sprintf("%.40s", value), Reason: fmt.Sprintf(format, args...)}
	}
}

// broke turns a refusal by the rules into the game's fault.
func (d *draft) broke(line int, value string, err error) {
	code := weiqi.CodeOffBoard
	if refusal, ok := errors.AsType[*weiqi.Error](err); ok {
		code = refusal.Code
	}
	switch code {
	case weiqi.CodeSuicide, weiqi.CodeKo, weiqi.CodeSuperko, weiqi.CodeNoStone:
		code = "illegal"
	case weiqi.CodeBadSize, weiqi.CodeBadRules, weiqi.CodeBadKomi, weiqi.CodeBadHandicap, weiqi.CodeBadSetup:
		code, value = sgf.CodeUnsupported, err.Error()
	}
	d.fail(line, code, value, "%v", err)
}

func (d *draft) skip(what sgf.Loss) {
	if !slices.Contains(d.Unread, string(what)) {
		d.Unread = append(d.Unread, string(what))
	}
}

// begin closes the settings, and tells whether moves can follow.
func (d *draft) begin(line int) bool {
	if d.now == nil && d.fault == nil {
		for _, p := range slices.SortedFunc(maps.Keys(d.setup), func(a, b weiqi.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
			if d.setup[p] == weiqi.Black {
				d.Settings.Black = append(d.Settings.Black, p)
			} else {
				d.Settings.White = append(d.Settings.White, p)
			}
		}
		var err error
		if d.now, err = weiqi.New(d.Settings); err != nil {
			d.broke(line, "", err)
		}
	}
	return d.fault == nil
}

// play takes a move by a colour, or by None for whoever is next.
func (d *draft) play(line int, by weiqi.Colour, name string, parse func(string, int) (weiqi.Point, error)) {
	if !d.begin(line) {
		return
	}
	at, err := parse(name, d.Settings.Size)
	switch {
	case err != nil:
		d.broke(line, name, err)
	case len(d.Moves) == sgf.MaxDepth:
		d.fail(line, sgf.CodeTooDeep, "", "the game is longer than %d moves", sgf.MaxDepth)
	case by != weiqi.None && by != d.now.Turn():
		d.fail(line, sgf.CodeWrongColour, at.String(), "%v plays %v, but it is %v's turn", by, at, d.now.Turn())
	default:
		if _, err := d.now.Play(at); err != nil {
			d.broke(line, at.String(), err)
		} else {
			d.Moves = append(d.Moves, at)
		}
	}
	if d.fault != nil {
		d.fault.Move = len(d.Moves) + 1
	}
}

func (d *draft) finish(line int) *draft {
	if d.begin(line); d.now == nil {
		d.Settings = weiqi.Settings{}
		return d
	}
	d.Settings = d.now.Settings()
	if strings.ContainsRune(d.Black+d.White+d.Event+d.Site, '\ufffd') {
		d.skip(sgf.LostLetters)
	}
	return d
}

// inform reads a property of SGF that describes the game.
func (d *draft) inform(line int, name, value string) {
	value = strings.Join(strings.Fields(value), " ")
	texts := map[string]*string{
		"PB": &d.Black, "PW": &d.White, "BR": &d.Ratings[0], "WR": &d.Ratings[1], "DT": &d.Date, "EV": &d.Event, "PC": &d.Site, "XE": &d.End,
	}
	understood := true
	switch {
	case value == "":
	case texts[name] != nil:
		*texts[name] = value
	case name == "GM" && value != "1" && !strings.EqualFold(value, "go"):
		d.fail(line, "unknown-game", value, "the game %.20q is not Go", value)
	case name == "SZ":
		columns, rows, _ := strings.Cut(value, ":")
		d.Settings.Size, _ = strconv.Atoi(columns)
		understood = d.Settings.Size > 0 && cmp.Or(rows, columns) == columns
	case name == "HA":
		handicap, err := strconv.Atoi(value)
		if understood = err == nil; handicap > 1 { // 1 only says that Black starts without komi
			d.Settings.Handicap = handicap
		}
	case name == "KM":
		d.Settings.Komi, understood = komiOf(value)
	case name == "RU":
		var exact bool
		if d.Settings.Rules, exact = rulesOf(value); !exact {
			d.skip(sgf.LostRules)
		}
	case name == "RE":
		d.readResult(strings.ToLower(value))
	}
	if !understood {
		d.fail(line, sgf.CodeUnsupported, name+"["+value+"]", "%s[%.20s] is no size, handicap or komi that can be played", name, value)
	}
}

// komiOf also reads what Chinese servers write: hundredths, and stones, which are worth two points.
func komiOf(text string) (float64, bool) {
	komi, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if komi > weiqi.MaxKomi && math.Mod(komi, 25) == 0 {
		komi /= 100
	}
	if math.Mod(komi, 0.5) == 0.25 {
		komi *= 2
	}
	return komi, err == nil
}

var (
	byTerritory = regexp.MustCompile(`(?i)^(jap|jp|kor|kr|日|韩)`)
	byArea      = regexp.MustCompile(`(?i)^(chin|cn|中)`)
	nearlyArea  = regexp.MustCompile(`(?i)^(aga|bga|french|goe|ing|nz|new zealand|tromp)`)
)

// rulesOf gives the rules nearest to those named, or none if they are not known to be Go's.
func rulesOf(text string) (rules weiqi.Rules, exact bool) {
	switch {
	case byTerritory.MatchString(text):
		return weiqi.Japanese, true
	case byArea.MatchString(text):
		return weiqi.Chinese, true
	case nearlyArea.MatchString(text):
		return weiqi.Chinese, false
	}
	return "", false
}

var (
	margin = regexp.MustCompile(`^\d{1,3}(\.\d+)?$`)
	ends   = map[string]string{"r": "resign", "t": "time", "f": "forfeit"}
)

func (d *draft) readResult(text string) {
	winner, how, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "+")
	d.Result = map[string]string{"b": "black", "w": "white", "0": "draw", "draw": "draw", "jigo": "draw"}[winner]
	end := ends[how[:min(1, len(how))]]
	if how = strings.Replace(how, ",", ".", 1); margin.MatchString(how) {
		end = game.Count
		if d.Lead, _ = strconv.ParseFloat(how, 64); d.Result == "white" {
			d.Lead = -d.Lead
		}
	}
	if d.Result != "" {
		d.End = cmp.Or(d.End, end)
	}
}
