package match

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// planned is an action, and the moves after which it is due.
type planned struct {
	moves  []string
	action string
}

var swap2Answer = regexp.MustCompile(`(?i)^(SWAP|(` + gomocupPoint + ` *){1,3})$`)

func (g Gomocup) planned(play *game.Play, prompt *game.Prompt) (action string, found bool) {
	for _, step := range g.plan {
		if op, _ := game.Operation(step.action); op == prompt.Op && slices.Equal(step.moves, play.Moves) {
			return step.action, true
		}
	}
	return "", false
}

// swap2 asks for a whole turn of that opening, and gives its first action.
func (g Gomocup) swap2(ctx context.Context, play *game.Play) (string, error) {
	request := []string{"SWAP2BOARD"}
	for _, move := range play.Moves {
		request = append(request, coordinates(play, move))
	}
	reply, err := g.ask(ctx, g.times()+strings.Join(request, "\r\n")+"\r\nDONE\r\n", func(line string) bool {
		return swap2Answer.MatchString(line) || strings.HasPrefix(line, "UNKNOWN")
	})
	if err != nil {
		return "", err
	} else if !swap2Answer.MatchString(reply) {
		return "", g.refusal("SWAP2BOARD", reply)
	}
	actions := pointsIn(play, reply)
	if len(play.Moves) == 0 && len(actions) != 3 { // one stone comes from a program that takes any DONE for the end of BOARD
		return "", fmt.Errorf("%s answered %q, and not three stones", g.Command[0], reply)
	} else if len(play.Moves) > 0 {
		choice := []string{"black", "white", "add-two", "add-three"}[len(actions)] // the last is illegal, and so refused
		actions = slices.Insert(actions, 0, game.Action(game.OpChoose, choice))
	}
	trial, plan := play.After(len(play.Steps)), []planned{}
	for _, action := range actions {
		plan = append(plan, planned{slices.Clone(trial.Moves), action})
		if err := trial.Continue(action); err != nil {
			return "", fmt.Errorf("%s answered %q: %w", g.Command[0], reply, err)
		}
	}
	g.plan = plan
	return actions[0], nil
}
