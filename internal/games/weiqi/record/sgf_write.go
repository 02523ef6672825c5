package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Writer spells a game so that several can be joined, and tells what it leaves out as game.Format.Write does.
type Writer func(Game) (text string, lost []string, err error)

const application = "Herna:1"

// SGF writes the main line, and after a count the territory, which also shows the dead stones.
func SGF(g Game) (string, []string, error) {
	end, count, err := g.replay()
	if err != nil {
		return "", nil, err
	}
	s := end.Settings()
	root := &sgf.SGFNode{Properties: slices.Concat(
		heading(s.Size), properties("AP", application), g.describe(end, count), list("AB", s.Size, s.Black...), list("AW", s.Size, s.White...),
	)}
	last, colour := root, s.First
	for _, move := range g.Moves {
		next := &sgf.SGFNode{Properties: list(initial(colour), s.Size, move)}
		last.Children, last, colour = []*sgf.SGFNode{next}, next, colour.Other()
	}
	last.Properties = slices.Concat(last.Properties, list("TB", s.Size, owned(end, count, weiqi.Black)...), list("TW", s.Size, owned(end, count, weiqi.White)...))
	return root.String(), nil, nil
}

// owned gives a player's territory, and the opponent's dead stones that lie outside it.
func owned(end *weiqi.Game, count weiqi.Count, by weiqi.Colour) []weiqi.Point {
	points := count.Black.Territory
	if by == weiqi.White {
		points = count.White.Territory
	}
	for _, p := range count.Dead {
		if end.At(p) != by && !slices.Contains(points, p) {
			points = append(points, p)
		}
	}
	return points
}

func (g Game) replay() (end *weiqi.Game, count weiqi.Count, err error) {
	if end, _, err = weiqi.Replay(g.Settings, g.Moves); err == nil && g.Counted {
		count, err = end.Count(g.Dead)
	}
	return end, count, err
}

func heading(size int) []sgf.SGFProperty {
	return properties("FF", "4", "GM", "1", "CA", "UTF-8", "SZ", strconv.Itoa(size))
}

func (g Game) describe(end *weiqi.Game, count weiqi.Count) []sgf.SGFProperty {
	s := end.Settings()
	said := properties(
		"RU", strings.ToUpper(string(s.Rules[:1]))+string(s.Rules[1:]), "KM", strconv.FormatFloat(s.Komi, 'f', -1, 64),
		"PB", g.Black, "PW", g.White, "DT", g.Date, "EV", g.Event, "PC", g.Site, "RE", g.result(end, count), "XE", g.End,
	)
	if s.Handicap > 0 {
		said = append(said, properties("HA", strconv.Itoa(s.Handicap))...)
	}
	// GNU Go compensates White only after PL[W], but then also adds stones on the fixed points.
	fixed := weiqi.HandicapPoints(s.Size, s.Handicap)
	compensated := s.Rules == weiqi.Chinese && fixed != nil && !slices.ContainsFunc(fixed, func(p weiqi.Point) bool { return !slices.Contains(s.Black, p) })
	if compensated || (s.First == weiqi.White) != (s.Handicap > 0) {
		said = append(said, properties("PL", initial(s.First))...)
	}
	if g.Time.Timed() {
		said = append(said, properties("TM", fmt.Sprint(g.Time.Base().Seconds()), "OT", overtime(g.Time))...)
	}
	return said
}

func overtime(time game.TimeControl) string {
	var parts []string
	if time.Periods > 0 {
		parts = append(parts, fmt.Sprintf("%dx%d byo-yomi", time.Periods, time.Period))
	}
	if time.Increment > 0 {
		parts = append(parts, fmt.Sprintf("%d fischer", time.Increment))
	}
	return strings.Join(parts, ", ")
}

func (g Game) result(end *weiqi.Game, count weiqi.Count) string {
	switch {
	case end.Void():
		return "Void"
	case g.Result == "":
		return ""
	case g.Result == "draw":
		return "0"
	case g.Lead != 0:
		return fmt.Sprintf("%s+%g", strings.ToUpper(g.Result[:1]), max(g.Lead, -g.Lead))
	case g.End == game.Count && g.Result == count.Winner().String():
		return count.String()
	}
	return strings.ToUpper(g.Result[:1]) + "+" + map[string]string{"resign": "R", "time": "T", "abandon": "F", "forfeit": "F"}[g.End]
}

func initial(colour weiqi.Colour) string { return strings.ToUpper(colour.String()[:1]) }

// properties pairs each name with its value, unless that is empty.
func properties(pairs ...string) (said []sgf.SGFProperty) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			said = append(said, sgf.SGFProperty{Name: pairs[i], Value: pairs[i+1]})
		}
	}
	return said
}

func list(name string, size int, points ...weiqi.Point) []sgf.SGFProperty {
	values := make([]sgf.SGFProperty, len(points))
	for i, p := range points {
		if values[i].Name = name; p != weiqi.Pass {
			values[i].Value = fmt.Sprintf("%c%c", 'a'+p.X, 'a'+size-1-p.Y)
		}
	}
	return values
}
