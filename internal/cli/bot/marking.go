package bot

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// mostMarks ends a tug of war, within the marks that a hall allows.
const mostMarks = 40

func proposalOf(dead []string) string { return game.Action(game.OpPropose, strings.Join(dead, ",")) }

func withProposal(stopped *game.Play, proposal string) (game.View, error) {
	marked := stopped.Clone()
	_, err := marked.Apply(game.Hall, proposal)
	return marked.View(), err
}

// opinion is the bot's side of one marking of dead stones.
type opinion struct {
	game.View      // with its own marks
	stated    bool // it has been content once, and changes no more marks
	marks     int
}

// answer accepts marks that cost nothing or still win. It corrects others once, and plays on
// if the opponent then accepts worse ones. It gives "" while there is nothing to do.
func (o *opinion) answer(t wire.Table, seat int) string {
	lead := func(m *game.Marking) float64 {
		if seat == t.BlackSeat {
			return m.Count[0] - m.Count[1]
		}
		return m.Count[1] - m.Count[0]
	}
	switch prompt := t.Prompts[seat]; {
	case !slices.Contains(prompt.Choices, game.Accept):
		return ""
	case lead(t.Marking) >= lead(o.Marking) || lead(t.Marking) > 0:
		o.stated = true
		return game.Action(game.OpChoose, game.Accept)
	case !o.stated && prompt.Op == game.OpMark && o.marks < mostMarks:
		o.marks++
		return o.correction(t.Dead)
	case len(t.Marking.Accepted) > 0:
		return game.Action(game.OpChoose, game.PlayOn)
	}
	return ""
}

func (o *opinion) correction(marked []string) string {
	for _, stone := range marked {
		if !slices.Contains(o.Dead, stone) {
			return game.Action(game.OpAlive, stone)
		}
	}
	for _, stone := range o.Dead {
		if !slices.Contains(marked, stone) {
			return game.Action(game.OpDead, stone)
		}
	}
	return ""
}
