package games

import (
	"strconv"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/web/internal/kit"
)

// replay is all that the game page's script needs, since it knows no rules.
type replay struct {
	Code     string            `json:"code"`
	Game     string            `json:"game"`
	Options  game.Options      `json:"options,omitempty"`
	Size     int               `json:"size"`
	Layout   game.Layout       `json:"layout,omitempty"`
	Tally    string            `json:"tally,omitempty"`  // the name of what the steps count
	Before   []int             `json:"before,omitempty"` // that count at the start
	Nicks    [2]string         `json:"nicks"`            // the opener first
	Labels   [2]string         `json:"labels"`           // as in side
	BaseMs   int64             `json:"baseMs"`           // 0 without clocks
	Start    game.Stones       `json:"start"`
	Moves    []string          `json:"moves"`
	Stones   string            `json:"stones"` // what the moves did, as in a snapshot
	Steps    []replayStep      `json:"steps"`
	Shown    int               `json:"shown"`
	Ending   *game.Ending      `json:"ending,omitempty"`
	Review   bool              `json:"review"`
	Opening  string            `json:"opening"`
	Analysis string            `json:"analysis,omitempty"`
	About    map[string]string `json:"about"` // what the analysis board keeps of the game, beside its moves
}

// replayStep is an action, and how things stood after it.
type replayStep struct {
	Kind     string      `json:"kind"`  // the operation, but "place" or "pass" for a move, and "swap" or "keep" for the choice of a colour
	Value    string      `json:"value"` // a point, "pass", a choice or a number
	Player   game.Player `json:"player"`
	Colour   string      `json:"colour,omitempty"` // only of a step that is one move, with any pass that it forces
	SpentMs  int64       `json:"spentMs"`
	ClocksMs [2]int64    `json:"clocksMs"`
	Periods  *[2]int     `json:"periods,omitempty"` // of byo-yomi, beside what the clocks show
	Black    game.Player `json:"black"`             // who holds it
	Moves    int         `json:"moves"`
	Offers   []string    `json:"offers,omitempty"`
	Tally    []int       `json:"tally,omitempty"`
	Forced   bool        `json:"forced,omitempty"` // the last of its moves is the opponent's pass
	// These are as in a snapshot.
	Dead      []string    `json:"dead,omitempty"`
	Territory game.Stones `json:"territory,omitempty"`
}

func newReplay(r *kit.Request, code string, module *game.Module, record game.Record) replay {
	play, steps := record.Play, stepsOf(record.Play)
	face, _ := record.Face(record.Full())
	showPeriods(steps, record.TimeControl)
	black, _ := play.Colours()
	tally, _ := play.View().Tally()
	_, before := play.After(0).View().Tally()
	return replay{
		Options: record.Options, Layout: play.View().Layout, Tally: tally, Before: before,
		Code: code, Game: record.Game, Size: play.View().Size, Nicks: record.Nicks, BaseMs: face.Milliseconds(),
		Start: play.View().Start, Moves: play.Moves, Stones: play.Packed,
		Steps: steps, Shown: stepAsked(r, steps), Ending: game.EndingOf(play.Position),
		Review: module.Review != nil, Analysis: module.Analysis, Opening: record.Opening,
		About: map[string]string{
			"black": record.Nicks[black], "white": record.Nicks[1-black], "result": record.Result, "end": record.End,
			"event": record.Event, "site": record.Site, "date": record.Date,
		},
	}
}

func stepsOf(final *game.Play) []replayStep {
	play, steps := final.After(0), make([]replayStep, len(final.Steps))
	for i, played := range final.Steps {
		wasBlack, _ := play.Colours()
		effect, _ := play.Apply(played.By, played.Action) // it was legal here before
		view, logged := play.View(), played.Logged()
		step := replayStep{
			Player: played.By, SpentMs: logged.Spent.Milliseconds(), ClocksMs: [2]int64{logged.Clocks[0].Milliseconds(), logged.Clocks[1].Milliseconds()},
			Moves: len(play.Moves), Offers: view.Offers, Forced: play.Forced(), Dead: view.Dead, Territory: view.Territory,
		}
		_, step.Tally = view.Tally()
		step.Black, _ = play.Colours()
		step.Kind, step.Value = kindOf(played.Action, step.Black != wasBlack)
		if len(effect.Moves) > 0 && step.Kind != game.OpDeal {
			step.Colour = colourOf(effect.Moves[0], played.By == step.Black)
		}
		steps[i] = step
	}
	return steps
}

func kindOf(action string, swapped bool) (kind, value string) {
	switch op, value := game.Operation(action); {
	case action == game.Pass:
		return "pass", value
	case op == game.OpMove:
		return "place", value
	case swapped:
		return "swap", value
	case op == game.OpChoose && (value == "black" || value == "white"):
		return "keep", value
	default:
		return op, value
	}
}

// colourOf gives the colour of a move's stone, or for a pass that of its player.
func colourOf(move game.Move, byBlack bool) string {
	for point, colour := range move.Stones.All() {
		if point == move.Name {
			return colour
		}
	}
	if byBlack {
		return "black"
	}
	return "white"
}

// stepAsked gives how many steps to show: ?step counts every action, ?move only
// stones and passes, and without either the game is shown at its end.
func stepAsked(r *kit.Request, steps []replayStep) int {
	if step, err := strconv.Atoi(r.FormValue("step")); err == nil {
		return min(max(step, 0), len(steps))
	}
	moves, err := strconv.Atoi(r.FormValue("move"))
	if err != nil {
		return len(steps)
	}
	shown := 0
	for played := 0; played < moves && shown < len(steps); shown++ {
		played = steps[shown].Moves
	}
	return shown
}
