package record

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/rules/reversi"
)

var (
	colours  = map[string]reversi.Colour{"B": reversi.Black, "W": reversi.White, "*": reversi.Black, "O": reversi.White}
	ggfBoard = regexp.MustCompile(`^8([-*O]{64})([*O])$`)
	ggfType  = regexp.MustCompile(`^s?8(r\d*)?s?$`) // perhaps one of a pair, from a random start
	ends     = map[string]string{"r": "resign", "t": "time", "f": "forfeit", "s": "agreement"}
)

// interpret reads the properties of SGF and of GGF.
func (d *draft) interpret(properties []property) {
	discs, next := map[string]reversi.Squares{}, reversi.None
	settle := func(line int, first reversi.Colour) {
		if len(discs) > 0 {
			d.setUp(line, discs["AB"], discs["AW"], cmp.Or(next, first))
			clear(discs)
		}
	}
	texts := map[string]*string{
		"PB": &d.Black, "PW": &d.White, "DT": &d.Date, "EV": &d.Event, "PC": &d.Site,
		"BR": &d.Ratings[0], "WR": &d.Ratings[1], "RB": &d.Ratings[0], "RW": &d.Ratings[1],
	}
	for _, p := range properties {
		switch name, value := p.name, p.value; {
		case name == "GM" && !isReversi(value):
			d.refuse(p.line, "unknown-game", value, "GM[%.20s] is not Reversi", value)
		case name == "SZ" && value != "8", name == "TY" && !ggfType.MatchString(value):
			d.refuse(p.line, "unsupported", name+"["+value+"]", "%s[%.20s] is not the usual game on 8×8", name, value)
		case name == "BO":
			d.readBoard(p)
		case name == "AB" || name == "AW":
			discs[name] |= d.squares(p)
		case name == "AE" && d.written > 0:
			d.setUp(p.line, 0, 0, next)
		case name == "PL":
			next = colours[strings.ToUpper(value)]
		case name == "B" || name == "W":
			settle(p.line, colours[name])
			d.play(p.line, colours[name], moveOf(value))
		case name == "RE":
			d.readResult(value)
		case isComment(name):
			d.comment(d.now, value)
		case isMark(name):
			d.skip("labels")
		case texts[name] != nil:
			*texts[name] = value
		}
	}
	settle(0, reversi.Black)
}

// moveOf spells fe, F5 and f5/1.50/3.2 as f5.
func moveOf(value string) string {
	name, _, _ := strings.Cut(strings.ToLower(value), "/")
	switch {
	case name == "" || name == "pa" || name == "tt":
		return "pass"
	case len(name) == 2 && name[1] >= 'a' && name[1] <= 'z':
		return name[:1] + strconv.Itoa(int(name[1]-'a')+1)
	}
	return name
}

// squares reads a point, or a rectangle such as aa:cc.
func (d *draft) squares(p property) (set reversi.Squares) {
	first, last, _ := strings.Cut(p.value, ":")
	from, err := reversi.ParseSquare(moveOf(first))
	to, errTo := reversi.ParseSquare(moveOf(cmp.Or(last, first)))
	if err != nil || errTo != nil || max(from, to) == reversi.Pass {
		d.refuse(p.line, "bad-point", p.value, "%s[%.20s] is not on the board", p.name, p.value)
		return 0
	}
	for at := from; at <= to; at++ {
		if at.Column() >= from.Column() && at.Column() <= to.Column() {
			set |= at.Set()
		}
	}
	return set
}

func (d *draft) readBoard(p property) {
	parts := ggfBoard.FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(p.value), "")))
	if parts == nil {
		d.refuse(p.line, "syntax", "BO", "BO is not 8, then 64 of -, * and O, then the side to move")
		return
	}
	discs := map[reversi.Colour]reversi.Squares{}
	for at := range reversi.Pass {
		discs[colours[parts[1][at:at+1]]] |= at.Set()
	}
	d.setUp(p.line, discs[reversi.Black], discs[reversi.White], colours[parts[2]])
}

// readResult takes SGF's B+4, W+R and 0, and GGF's +4.00 and -64:r.
func (d *draft) readResult(value string) {
	value = strings.ToLower(value)
	lead, how, _ := strings.Cut(value, ":")
	if winner, by, found := strings.Cut(value, "+"); found && (winner == "b" || winner == "w") {
		if _, err := strconv.ParseFloat(by, 64); err != nil {
			by, how = "1", by[:min(1, len(by))]
		}
		lead = map[string]string{"b": "+", "w": "-"}[winner] + by
	} else if value == "draw" {
		lead = "0"
	}
	if discs, err := strconv.ParseFloat(lead, 64); err == nil {
		d.decide(discs)
		d.End = ends[how]
	}
}
