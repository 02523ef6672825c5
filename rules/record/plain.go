package record

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// draft is a game of a plain file that the next line may continue.
type draft struct {
	game    *Game
	line    int
	text    string // its first line
	trouble *Problem
	latest  plainLine // its last line so far
	follows bool      // it is bare moves, on the line after another game's bare moves
	joins   bool      // Options.Join
	count   numbering
}

// openingNames are renju's, which look like points.
var openingNames = regexp.MustCompile(`^([DI](1[0-3]|[1-9])\b\W*){1,3}$`)

// continuedBy reports whether the next line goes on with this game. Each line is a game, but numbered moves wrap.
func (d *draft) continuedBy(line string, next plainLine, adjacent bool) bool {
	before := d.latest
	switch {
	case before.scored:
		return false
	case before.numbers > 0 && next.numbers > 0:
		// Numbers with more than a pair of moves each count games, not moves.
		return before.tail <= 2 && next.tail <= 2 && next.first > before.last
	case before.numbers > 0:
		return adjacent && before.tail+next.moves <= 2 && (before.tail == 0 || !openingNames.MatchString(line))
	default:
		return adjacent && d.joins && next.numbers == 0
	}
}

// claims reports whether a line that looks like prose is rather this game's next
// move, mistyped or with a remark. As a title, it would cut the game in two unnoticed.
func (d *draft) claims(line string, adjacent bool) bool {
	next := survey(line)
	if next.leading == 0 && next.words == 0 && next.numbers == 0 && span(line, isLetter) > 0 {
		next.moves, next.leading = 1, 1
	}
	return next.leading > 0 && d.continuedBy(line, next, adjacent)
}

// mayBeTitle reports whether the game is only a line such as "D4" or "d4 2024". One move as plain is written is a game.
func (d *draft) mayBeTitle() bool {
	nodes := d.game.Nodes
	if d.trouble != nil || d.latest.scored || d.latest.moves != len(nodes) {
		return false
	}
	return len(nodes) == 1 && (d.latest.tail == 0 || !strings.Contains(d.text, nodes[0].Action.String())) || openingNames.MatchString(d.text)
}

func (r *reader) readPlain(text string) {
	var current *draft
	var title string
	var wraps wrapWatch
	size := cmp.Or(r.options.Size, r.options.Variant.Size(), usualSize)
	number, lastWithMoves := 0, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		adjacent := lastWithMoves == number-1
		label, moves, summary := splitTitle(line, size)
		if moves == "" && label == line && current != nil && current.claims(line, adjacent) {
			label, moves, summary = "", line, survey(line)
			summary.moves = max(summary.moves, 1)
		}
		if hasLetter(label) {
			title = label
		}
		if moves == "" || summary.moves == 0 && (current == nil || title != "") {
			continue
		}
		// Prose ends a game, unless the move numbers run on after it.
		goesOn := current != nil && (summary.moves == 0 ||
			current.continuedBy(line, summary, adjacent) && (title == "" || label == "" && summary.numbers > 0))
		if goesOn {
			r.comment(current.game, len(current.game.Nodes)-1, title)
		} else {
			follows := current != nil && adjacent && title == "" && current.latest.bare() && summary.numbers == 0
			r.finishDraft(current, &wraps, true)
			current = &draft{game: &Game{Title: title}, line: number, text: moves, follows: follows, joins: r.options.Join}
			current.game.Nodes = make([]Node, 0, min(summary.moves, MaxDepth))
		}
		current.latest, lastWithMoves, title = summary, number, ""
		r.extend(current, moves, number)
		if r.fatal != nil {
			return
		}
	}
	r.finishDraft(current, &wraps, r.games > 0)
	r.file.MayWrap, r.file.SkippedI = cmp.Or(r.file.MayWrap, wraps.result()), r.options.SkipI
}

func (r *reader) extend(d *draft, moves string, line int) {
	if d.trouble != nil {
		return
	}
	for t := range tokens(moves) {
		trouble := d.count.note(t)
		if trouble == nil {
			trouble = r.absorb(d.game, t)
		}
		if trouble != nil {
			d.trouble = trouble.atLine(line)
			return
		}
	}
}

func (r *reader) finishDraft(d *draft, wraps *wrapWatch, amongOthers bool) {
	if d == nil {
		return
	}
	if amongOthers && d.mayBeTitle() {
		d.trouble = problem(CodeAmbiguous, d.text, "%.20q could be a title or a game: put # before a title, and write so short a game as %s",
			d.text, spell(d.game.Nodes))
	}
	r.file.MayWrap = cmp.Or(r.file.MayWrap, wraps.add(d))
	if r.options.SkipI {
		d.trouble = cmp.Or(closeColumnI(d.game), d.trouble)
	}
	r.finish(d.game, d.line, d.trouble)
}

const columnI = 'i' - 'a'

// closeColumnI rereads a single line whose columns were lettered without i.
func closeColumnI(g *Game) *Problem {
	for i := range g.Nodes {
		switch action := &g.Nodes[i].Action; {
		case action.At.X == columnI:
			g.Nodes = g.Nodes[:i]
			return problem(rules.CodeBadPoint, action.String(), "%s is in column i, which this notation skips", action).atMove(len(g.Moves()) + 1)
		case action.At.X > columnI:
			action.At.X--
		}
	}
	return nil
}
