package jabber

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/correspondence"
)

// joinLines leaves out the empty ones.
func joinLines(lines ...string) string { return joinWith("\n", lines...) }

func joinWith(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// quoted is the command, to be said back.
func (t *talk) quoted() string { return clipped(strings.Join(t.words, " ")) }

func clipped(text string) string { return fmt.Sprintf("%.60s", text) }

// describe is a game's heading, its board, what it waits for, and the address of its picture.
func (t *talk) describe(p position) string {
	_, opponent := p.Opponent(t.member.ID)
	heading := t.T("jabber.heading", "number", p.ID, "nick", opponent) + " · " + terms(t.Locale, p.Spec, p.Rated)
	var side, last, tally, draw string
	if _, settled := p.play.Colours(); settled {
		side = t.T("jabber.side", "side", t.side(p.colour()))
	}
	if steps := p.play.Steps; len(steps) > 0 && p.play.View().Dead == nil {
		last = t.T("jabber.last", "text", p.valueOf(steps[len(steps)-1].Action))
	}
	if next, _ := p.play.OnClock(); p.play.Forced() {
		black, _ := p.play.Colours()
		last += " " + t.T("board.forced-pass."+map[bool]string{true: "white", false: "black"}[next == black])
	}
	if name, counts := p.play.View().Tally(); name != "" {
		tally = t.T("jabber."+name, "black", counts[0], "white", counts[1])
	}
	if p.DrawBy != 0 && p.DrawBy != t.member.ID && !p.over() {
		draw = t.T("room.proposal.draw", "nick", opponent) + " " + t.T("jabber.draw-hint", "number", p.ID)
	}
	picture := fmt.Sprintf("%s/games/%s/picture.png?step=%d", t.SiteURL, p.Code, len(p.play.Steps))
	return joinLines(heading, textBoard(p.play.Diagram(false)), joinWith(" ", side, last, tally), t.question(p), draw, picture)
}

func terms(l *locale.Locale, spec game.Spec, rated bool) string {
	parts := []string{l.NameOf("game", spec.Game)}
	if spec.Opening != "none" {
		parts = append(parts, l.NameOf("opening", spec.Opening))
	}
	chosen, _ := spec.Options.Chosen() // a stored spec has been checked
	for name, value := range chosen {
		parts = append(parts, fmt.Sprint(l.NameOf("game.option", name), " ", value))
	}
	slices.Sort(parts[len(parts)-len(chosen):])
	return strings.Join(append(parts, l.T(map[bool]string{true: "common.rated", false: "common.friendly"}[rated])), ", ")
}

func (t *talk) side(colour string) string {
	return fmt.Sprintf("%s, %c", t.T("colour."+colour), game.Letter(colour))
}

func (t *talk) deadline(g correspondence.Summary) string {
	at := g.Deadline.In(t.Store.Zone())
	return t.T("jabber.deadline", "time", t.DateTime(at)+at.Format(" MST"))
}

// question says what the game waits for, and how to give it.
func (t *talk) question(p position) string {
	_, opponent := p.Opponent(t.member.ID)
	switch {
	case p.over():
		return t.verdict(p, opponent)
	case p.play.Prompt(game.Hall) != nil:
		return t.T("room.guide.hall")
	case p.prompt() == nil:
		return t.T("room.guide.move.theirs", "nick", opponent)
	}
	ask, answers := t.ask(p, p.prompt())
	for i, answer := range answers {
		answers[i] = fmt.Sprintf("`%d %s`", p.ID, answer)
	}
	how := t.T("jabber.send", "text", strings.Join(answers, " / "))
	return joinWith(" ", ask, how, t.deadline(p.Summary))
}

// ask words a prompt, with the answers that it takes or the form of one.
func (t *talk) ask(p position, prompt *game.Prompt) (ask string, answers []string) {
	view, point := p.play.View(), t.T("jabber.point")
	if view.Marking != nil {
		return t.askToMark(p, prompt, view)
	}
	switch prompt.Op {
	case game.OpChoose:
		ask = t.T("room.guide.choose.mine")
		for _, choice := range prompt.Choices {
			if key := "room.guide.choose-" + choice + ".mine"; t.Has(key) {
				ask = t.T(key)
			}
		}
		return ask, slices.Clone(prompt.Choices)
	case game.OpDeclare:
		return t.T("room.guide.declare.mine"), []string{fmt.Sprintf("%s 1…%d", game.OpDeclare, prompt.Most)}
	case game.OpOffer:
		return t.T("room.guide.offer.mine", "number", len(view.Offers)+1, "total", len(view.Offers)+prompt.Left), []string{point}
	case game.OpPick:
		return t.T("room.guide.pick.mine"), slices.Clone(view.Offers)
	}
	ask, answers = t.T("room.guide.move.mine"), []string{point}
	if _, settled := p.play.Colours(); !settled || prompt.Colour != "" || prompt.Zone != nil {
		side := t.side(cmp.Or(prompt.Colour, p.colour()))
		ask = t.T("room.guide.stone.mine", "number", len(p.play.Moves)+1, "side", side, "where", t.zone(prompt.Zone))
	}
	if prompt.Only != nil && prompt.Zone == nil {
		answers = slices.Clone(prompt.Only)
	}
	if view.Resumed {
		ask = t.T("room.guide.resumed") + " " + ask
	}
	if view.AllAlive {
		ask += " " + t.T("room.guide.all-alive")
	}
	if prompt.Pass {
		answers = append(answers, game.Pass)
	}
	return ask, answers
}

func (t *talk) zone(zone []int) string {
	switch {
	case len(zone) != 2:
		return t.T("room.zone.anywhere")
	case zone[1] == 0:
		return t.T("room.zone.centre")
	case zone[0] > 0:
		return t.T("room.zone.outside", "side", 2*zone[0]-1)
	}
	return t.T("room.zone.inside", "side", 2*zone[1]+1)
}

func (t *talk) verdict(p position, opponent string) string {
	verdict := t.T("room.guide.winner", "nick", opponent)
	switch score := p.Score(int(p.you)); {
	case p.End == game.Cycle:
		verdict = t.T("common.sentence", "text", t.T("result.none"))
	case p.Result == "":
		return t.T("room.guide.aborted")
	case score == rating.Win:
		verdict = t.T("room.guide.won")
	case score == rating.Draw:
		verdict = t.T("common.sentence", "text", t.T("result.draw"))
	}
	return verdict + " " + t.T("common.sentence", "text", joinWith(" ", t.NameOf("end", p.End), p.play.View().Scored()))
}
