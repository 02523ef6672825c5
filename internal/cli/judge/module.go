package judge

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
)

// follow plays a question's moves in any module's game. The line may also have the game's options.
func (q question) follow(line []byte) (*game.Play, *refusal) {
	if q.Moves == nil || q.Black != nil || q.White != nil {
		return nil, new(badRequest(fmt.Errorf(`for %s give "moves" alone`, q.Game)))
	}
	play, err := q.begin(line)
	if err != nil {
		return nil, new(badRequest(err))
	}
	for i, move := range q.Moves {
		q.Moves[i] = strings.ToLower(move)
	}
	i, err := play.Follow(q.Moves...)
	if rule, illegal := errors.AsType[game.Illegal](err); illegal {
		return nil, &refusal{Error: "illegal-move", Move: i + 1, Cause: string(rule), Reason: Refused(q.Moves[i], rule)}
	}
	return play, nil
}

func (q question) begin(line []byte) (*game.Play, error) {
	spec := game.Spec{Game: string(q.Game), Opening: string(q.Opening)}
	if len(q.Setup) > 0 {
		spec.Options = `{"handicap":2}` // any handicap, for the komi that goes with one
	}
	spec, err := games.Complete(spec, line)
	if err != nil {
		return nil, err
	}
	play, err := games.BeginRecord(spec)
	if err != nil || len(q.Setup) == 0 {
		return play, err
	}
	start, err := play.Position.(game.Countable).WithHandicap(q.Setup)
	if err != nil {
		return nil, fmt.Errorf(`"setup": %w`, err)
	}
	return game.Begin(start), nil
}

func (q question) count(play *game.Play) error {
	position, countable := play.Position.(game.Countable)
	if q.Dead == nil {
		return nil
	} else if !countable {
		return fmt.Errorf(`%s has no "dead" stones`, q.Game)
	}
	if err := position.CountWithout(q.Dead); err != nil {
		return fmt.Errorf(`"dead": %w`, err)
	}
	return nil
}

// Refused says why a module does not take an action.
func Refused(action string, rule game.Illegal) string {
	return fmt.Sprintf("%.20q is not allowed here (%s)", action, string(rule))
}

func ruleOn(play *game.Play) map[string]any {
	outcome, view := play.Outcome(), play.View()
	ruling := map[string]any{"result": cmp.Or(outcome.Result, "none")}
	if outcome.End != "" {
		ruling["end"] = outcome.End
	}
	if name, counts := view.Tally(); name != "" {
		ruling[name] = counts
	}
	if view.Score != nil {
		ruling["score"] = view.Score
	}
	return ruling
}

var sides = map[string]string{"black": "Black (X)", "white": "White (O)"}

// Side names the colour that is next, or the one that is not.
func Side(play *game.Play, next bool) string {
	player, _ := play.OnClock()
	if black, _ := play.Colours(); (player == black) == next {
		return sides["black"]
	}
	return sides["white"]
}

// Show draws any module's game, with a plus on each point that its prompt lists, and says how it stands.
func Show(play *game.Play) string {
	next, _ := play.OnClock()
	diagram, view, outcome := play.Diagram(false), play.View(), play.Outcome()
	if prompt := play.Prompt(next); prompt != nil {
		diagram.Mark(game.Noted, prompt.Only...)
	}
	text := fmt.Sprintf("%s\nMoves: %d.", diagram.Text(), len(play.Moves))
	if name, counts := view.Tally(); name != "" {
		text += fmt.Sprintf(" Black has %d %s, White %d.", counts[0], name, counts[1])
	}
	if play.Forced() {
		text += fmt.Sprintf("\n%s has no move and passes.", Side(play, false))
	}
	if m := view.Marking; m != nil {
		text += fmt.Sprintf("\nDead stones are in lower case. The count is %g–%g.", m.Count[0], m.Count[1])
		return text + "\n" + Side(play, true) + " to mark a group, accept or play-on.\n"
	} else if view.AllAlive {
		text += "\nAfter the next two passes every stone counts as alive."
	} else if outcome.End == game.Cycle {
		return text + "\nNo result: the position keeps repeating.\n"
	}
	verdict := sides[outcome.Result] + " wins "
	switch outcome.Result {
	case "":
		return text + "\n" + Side(play, true) + " to move.\n"
	case "draw":
		verdict = "Draw "
	}
	return text + "\n" + strings.TrimSpace(verdict+view.Scored()) + ".\n"
}
