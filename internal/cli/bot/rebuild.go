package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// rebuild gives the game that a snapshot shows, in which somebody must decide. A snapshot has the moves but not
// the decisions between them, so it finds some that lead there; the bot then needs no memory of a game.
// During a marking it gives the game as play stopped.
func rebuild(t wire.Table) (*game.Play, error) {
	play, err := games.Replay(t.Settings.Spec)
	if err != nil {
		return nil, err
	}
	if play = follow(play, t); play == nil {
		return nil, fmt.Errorf("the hall's game breaks the rules that this herna knows, which may be too old: %v", t.Moves)
	}
	return play, nil
}

func follow(play *game.Play, t wire.Table) *game.Play {
	for len(play.Moves) < len(t.Moves) {
		if next, _ := play.OnClock(); play.Prompt(game.Hall) != nil {
			break
		} else if _, err := play.Apply(next, t.Moves[len(play.Moves)]); err != nil {
			break
		}
	}
	if slices.Equal(play.Moves, t.Moves) && shows(t, play) {
		return play
	}
	by, actions := decisions(play, t)
	for _, action := range actions {
		branch := play.After(len(play.Steps))
		if _, err := branch.Apply(by, action); err != nil {
			continue
		}
		if found := follow(branch, t); found != nil {
			return found
		}
	}
	return nil
}

// shows compares all but the moves.
func shows(t wire.Table, play *game.Play) bool {
	if stopped := play.Prompt(game.Hall) != nil; stopped || t.Marking != nil {
		return stopped && t.Marking != nil
	}
	next, _ := play.OnClock()
	black, settled := play.Colours()
	prompt, shown, view := play.Prompt(next), t.Prompt, play.View()
	if shown == nil {
		shown = &game.Prompt{Op: game.OpMove}
	}
	return prompt != nil && (next == game.Opener) == (t.Turn == t.Opener) &&
		(black == game.Opener) == (t.Seats[t.BlackSeat].Nick == t.Opener) && settled == (t.Black != "") &&
		prompt.Op == shown.Op && prompt.Colour == shown.Colour && prompt.Left == shown.Left &&
		slices.Equal(prompt.Choices, shown.Choices) && slices.Equal(prompt.Zone, shown.Zone) &&
		view.Declared == t.Declared && slices.Equal(view.Offers, t.Offers)
}

// decisions lists what may have been decided next, where that is no move.
func decisions(play *game.Play, t wire.Table) (by game.Player, actions []string) {
	if prompt := play.Prompt(game.Hall); prompt != nil {
		dealt := t.Moves[min(len(play.Moves), t.Dealt):t.Dealt] // none, once the hall is asked for dead stones
		return game.Hall, []string{game.Action(prompt.Op, strings.ReplaceAll(strings.Join(dealt, ""), game.Pass, ""))}
	}
	by, _ = play.OnClock()
	prompt, values := play.Prompt(by), []string{}
	coming := t.Moves[min(len(play.Moves), len(t.Moves)):]
	switch {
	case prompt == nil:
		return by, nil
	case prompt.Op == game.OpMark:
		return by, []string{game.Action(game.OpChoose, game.PlayOn)}
	case prompt.Op == game.OpChoose:
		values = prompt.Choices
	case prompt.Op == game.OpDeclare:
		values = []string{strconv.Itoa(t.Declared)}
	case prompt.Op == game.OpPick:
		values = coming
	case prompt.Op == game.OpOffer && len(coming) == 0:
		values = t.Offers[min(len(play.View().Offers), len(t.Offers)):]
	case prompt.Op == game.OpOffer: // the one picked, and any others
		values = append([]string{coming[0]}, emptyPoints(play)...)
		values = slices.DeleteFunc(values, func(point string) bool { return slices.Contains(prompt.Closed, point) })
	}
	if prompt.Op != game.OpChoose {
		values = values[:min(1, len(values))]
	}
	for _, value := range values {
		actions = append(actions, game.Action(prompt.Op, value))
	}
	return by, actions
}

func emptyPoints(play *game.Play) (points []string) {
	board, size := play.Board(), play.View().Size
	for i := range size * size {
		if point := game.Point(i%size, i/size); board[point] == "" {
			points = append(points, point)
		}
	}
	return points
}
