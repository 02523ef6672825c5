package games

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/gamelog"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/diagram"
)

// replay is all that the game page's script needs, since it knows no rules.
type replay struct {
	Code   string       `json:"code"`
	Game   string       `json:"game"`
	Size   int          `json:"size"`
	Nicks  [2]string    `json:"nicks"`  // the opener first
	BaseMs int64        `json:"baseMs"` // 0 without clocks
	Steps  []replayStep `json:"steps"`
	Shown  int          `json:"shown"`
	Ending *ending      `json:"ending,omitempty"`
}

// replayStep is an action, and how things stood after it.
type replayStep struct {
	Kind     string   `json:"kind"`  // as the rules name it, or "swap" and "keep" for the choice of a colour
	Value    string   `json:"value"` // a point, "pass", a choice or a number
	Player   int      `json:"player"`
	SpentMs  int64    `json:"spentMs"`
	ClocksMs [2]int64 `json:"clocksMs"`
	Black    int      `json:"black"` // the player who holds it
	Moves    int      `json:"moves"`
	Offers   []string `json:"offers,omitempty"`
	Taken    []string `json:"taken,omitempty"`
}

// ending is how the board decided a game.
type ending struct {
	Result string     `json:"result"`
	End    string     `json:"end"`
	Foul   string     `json:"foul,omitempty"`
	Lines  [][]string `json:"lines"`
}

func endingOf(g *rules.Game) *ending {
	outcome := g.Outcome()
	if !outcome.Over {
		return nil
	}
	e := &ending{Result: "draw", End: outcome.End, Lines: [][]string{}}
	if outcome.Winner != rules.None {
		e.Result = outcome.Winner.String()
	}
	if outcome.Line != nil {
		e.Lines = append(e.Lines, diagram.Names(outcome.Line))
	}
	if outcome.Foul != nil {
		e.Foul = outcome.Foul.Kind
		for _, line := range outcome.Foul.Lines {
			e.Lines = append(e.Lines, diagram.Names(line))
		}
	}
	return e
}

// newReplay walks back from the final position, so that nothing is ruled on twice.
func newReplay(game *store.Game, final *rules.Game, steps []gamelog.Step, shown int) replay {
	out := replay{
		Code: game.Code, Game: game.Game, Size: final.Size(), Nicks: game.Nicks, BaseMs: game.Base().Milliseconds(),
		Steps: make([]replayStep, len(steps)), Shown: shown, Ending: endingOf(final),
	}
	play, moves := final.Clone(), len(final.Moves())
	for i, played := range slices.Backward(steps) {
		action, logged := played.Action, played.Logged
		step := replayStep{
			Kind: action.Kind.String(), Value: valueOf(action), SpentMs: logged.Spent.Milliseconds(),
			ClocksMs: [2]int64{logged.Clocks[0].Milliseconds(), logged.Clocks[1].Milliseconds()},
			Black:    int(play.PlayerOf(rules.Black)), Moves: moves, Offers: diagram.Names(play.Offers()),
		}
		if action.IsMove() {
			moves--
			step.Taken = diagram.Names(play.Taken(moves))
		}
		play.Undo()
		step.Player = int(play.Prompt().Player)
		if action.Choice == rules.ChooseBlack || action.Choice == rules.ChooseWhite {
			if step.Kind = "keep"; step.Black != int(play.PlayerOf(rules.Black)) {
				step.Kind = "swap"
			}
		}
		out.Steps[i] = step
	}
	return out
}

func valueOf(a rules.Action) string {
	text := a.String()
	return text[strings.IndexByte(text, ':')+1:]
}
