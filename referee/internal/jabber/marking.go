package jabber

import (
	"slices"

	"github.com/herna-hall/herna/internal/game"
)

// askToMark is ask for players who are agreeing on the dead stones.
func (t *talk) askToMark(p position, prompt *game.Prompt, view game.View) (ask string, answers []string) {
	_, opponent := p.Opponent(t.member.ID)
	stand := t.T("room.guide.mark.open")
	if slices.Contains(view.Marking.Accepted, p.colour()) {
		stand = t.T("room.guide.mark.sent", "nick", opponent)
	} else if view.Marking.Accepted != nil {
		stand = t.T("room.guide.mark.accepted", "nick", opponent)
	}
	if answers = slices.Clone(prompt.Choices); prompt.Op == game.OpMark {
		answers = append(answers, t.T("jabber.point"))
	}
	count := t.T("board.count", "black", view.Marking.Count[0], "white", view.Marking.Count[1])
	return joinWith(" ", count, stand, t.T("jabber.marks"), t.T("room.guide.mark.silence")), answers
}
