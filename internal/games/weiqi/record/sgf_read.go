package record

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

var colours = map[string]weiqi.Colour{
	"B": weiqi.Black, "W": weiqi.White, "AB": weiqi.Black, "AW": weiqi.White, "1": weiqi.Black, "2": weiqi.White,
}

// beside names what the hall's own record of a game has no place for.
var beside = map[string]sgf.Loss{
	"C": sgf.LostComments, "N": sgf.LostComments, "GC": sgf.LostComments, "BL": sgf.LostTimes, "WL": sgf.LostTimes,
	"LB": sgf.LostLabels, "TR": sgf.LostLabels, "SQ": sgf.LostLabels, "CR": sgf.LostLabels, "MA": sgf.LostLabels,
}

// mainLine yields each value of the main line, with its node.
func mainLine(node *sgf.SGFNode) iter.Seq2[*sgf.SGFNode, sgf.SGFProperty] {
	return func(yield func(*sgf.SGFNode, sgf.SGFProperty) bool) {
		for at := node; ; at = at.Children[0] {
			for _, p := range at.Properties {
				if !yield(at, p) {
					return
				}
			}
			if len(at.Children) == 0 {
				return
			}
		}
	}
}

// readTree rules on the main line only: variations are often diagrams, which no rules would allow.
func readTree(root *sgf.SGFNode, problem *sgf.Problem, size int) *draft {
	d := &draft{Game: Game{Tree: root, Settings: weiqi.Settings{Size: cmp.Or(size, usualSize)}}, setup: map[weiqi.Point]weiqi.Colour{}}
	for node, p := range mainLine(root) {
		if p.Name != "B" && p.Name != "W" {
			d.inform(node.Line, p.Name, p.Value)
		}
	}
	if s := &d.Settings; s.Rules == "" {
		if s.Rules = weiqi.Japanese; s.Komi == weiqi.DefaultKomi(weiqi.Chinese, 0) {
			s.Rules = weiqi.Chinese
		}
	}
	var territory [3][]weiqi.Point
	for node, p := range mainLine(root) {
		switch value := strings.TrimSpace(p.Value); p.Name {
		case "B", "W":
			d.move(node.Line, colours[p.Name], value)
			territory = [3][]weiqi.Point{}
		case "AB", "AW", "AE":
			d.setUp(node.Line, p.Name, d.points(node.Line, value))
		case "PL":
			d.Settings.First = colours[strings.ToUpper(value)]
		case "TB", "TW":
			owner := colours[p.Name[1:]]
			territory[owner] = append(territory[owner], d.points(node.Line, value)...)
		}
	}
	d.finish(root.Line).readDead(territory)
	if d.survey(root); problem != nil {
		d.fault = cmp.Or(d.fault, faultOf(problem))
	}
	return d
}

func (d *draft) move(line int, by weiqi.Colour, value string) {
	if s := &d.Settings; d.now == nil {
		// Some servers write a free handicap as Black's first moves.
		if at, err := parseLetters(value, s.Size); err == nil && at != weiqi.Pass && by == weiqi.Black && len(d.setup) < s.Handicap {
			d.setup[at] = by
			return
		}
		s.First = by
	}
	d.play(line, by, value, parseLetters)
}

func (d *draft) setUp(line int, name string, points []weiqi.Point) {
	if d.now != nil {
		d.fail(line, sgf.CodeUnsupported, name, "stones are set up in the middle of the game")
	}
	for _, p := range points {
		if colour := colours[name]; colour == weiqi.None {
			delete(d.setup, p)
		} else {
			d.setup[p] = colour
		}
	}
}

// parseLetters reads a point of SGF, whose rows count from the top.
func parseLetters(value string, size int) (weiqi.Point, error) {
	switch value = strings.ToLower(value); {
	case value == "" || value == "tt" || value == "pass":
		return weiqi.Pass, nil
	case len(value) == 2 && value[1] >= 'a' && int(value[1]-'a') < size:
		if at := (weiqi.Point{X: int(value[0]) - 'a', Y: size - 1 - int(value[1]-'a')}); at.On(size) {
			return at, nil
		}
		return weiqi.ParsePoint(value[:1]+strconv.Itoa(size-int(value[1]-'a')), size)
	case strings.ContainsAny(value, "0123456789"): // such as k10, which is in doubt: columns may skip i
		return weiqi.Point{}, fmt.Errorf("[%.20s] is no point of SGF, which has two letters, such as [dp]", value)
	}
	return weiqi.Point{}, fmt.Errorf("[%.20s] is no point of the %d×%[2]d board", value, size)
}

// mostListed bounds the set-up stones and the territory of a game, which rectangles could multiply.
const mostListed = 10_000

// points reads a point, or a rectangle such as aa:cc.
func (d *draft) points(line int, value string) (points []weiqi.Point) {
	first, last, _ := strings.Cut(value, ":")
	from, err := parseLetters(first, d.Settings.Size)
	to, errTo := parseLetters(cmp.Or(last, first), d.Settings.Size)
	if err = cmp.Or(err, errTo); err != nil {
		d.broke(line, value, err)
	}
	if d.listed > mostListed {
		d.fail(line, sgf.CodeTooLarge, "", "the game lists more than %d points", mostListed)
	}
	if d.fault != nil || from == weiqi.Pass || to == weiqi.Pass {
		return nil
	}
	for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
		for x := min(from.X, to.X); x <= max(from.X, to.X); x++ {
			points = append(points, weiqi.Point{X: x, Y: y})
		}
	}
	d.listed += len(points)
	return points
}

// readDead takes the stones inside the opponent's territory for dead, which is how SGF says so.
func (d *draft) readDead(territory [3][]weiqi.Point) {
	for owner, points := range territory {
		for _, p := range points {
			if d.Counted = d.fault == nil; d.Counted && d.now.At(p) == weiqi.Colour(owner).Other() && !slices.Contains(d.Dead, p) {
				d.Dead = append(d.Dead, p)
			}
		}
	}
}

// survey notes what only the tree holds, and makes its root true of the text that it now is.
func (d *draft) survey(root *sgf.SGFNode) {
	for waiting := []*sgf.SGFNode{root}; len(waiting) > 0; {
		node := waiting[len(waiting)-1]
		if waiting = append(waiting[:len(waiting)-1], node.Children...); len(node.Children) > 1 {
			d.skip(sgf.LostVariations)
		}
		for _, p := range node.Properties {
			if loss := beside[p.Name]; loss != "" && p.Value != "" {
				d.skip(loss)
			}
			if strings.ContainsRune(p.Value, '\ufffd') {
				d.skip(sgf.LostLetters)
			}
		}
		node.Properties = slices.DeleteFunc(node.Properties, func(p sgf.SGFProperty) bool {
			return p.Name == "FF" || p.Name == "GM" || p.Name == "CA" || p.Name == "SZ"
		})
	}
	root.Properties = append(heading(d.Settings.Size), root.Properties...)
}
