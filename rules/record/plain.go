package record

import (
	"cmp"
	"strings"

	"github.com/herna-hall/herna/rules"
)

func (r *reader) readPlain(text string) {
	var current *draft
	var title string
	var wraps wrapWatch
	size := cmp.Or(r.options.Size, r.options.Variant.Size(), usualSize)
	number, lastWithMoves := 0, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(withoutMarkup(line))
		adjacent := lastWithMoves == number-1
		label, moves, summary := splitTitle(line, size)
		if summary.numeric {
			if current == nil || !current.latest.numeric || !adjacent || !inAColumn.MatchString(line) {
				r.finishDraft(current, &wraps, true)
				current = &draft{game: &Game{}, line: number, latest: summary, trouble: pointsAsNumbers(line)}
				current.trouble.reason += "; put # before a title"
			}
			lastWithMoves, title = number, ""
			continue
		}
		prose := moves == "" && label == line && current != nil
		if prose && adjacent && current.takesRemark(line) {
			r.extend(current, line, number)
			current.latest.scored, lastWithMoves = current.count.ending != "", number
			continue
		}
		if prose && current.claims(line, adjacent) {
			label, moves, summary = "", line, survey(line)
			summary.moves = max(summary.moves, 1)
		}
		if hasLetter(label) {
			title = label
		}
		if moves == "" || summary.moves == 0 && (current == nil || title != "") {
			continue
		}
		if current != nil && title == "" && current.namesOpeningOf(moves, summary) {
			title, current = strings.TrimPrefix(current.game.Title+", "+current.text, ", "), nil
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
		t = r.settleFifths(d.game, &d.count, t)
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
