package store

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// encodeActions writes one line for each action: step, player, time, both clocks, time
// spent and credited (all in milliseconds), and the quoted text.
func encodeActions(actions ...game.Line) string {
	var text []byte
	for _, a := range actions {
		for _, n := range [...]int64{
			a.Step, int64(a.Player), millis(a.At),
			a.Clocks[0].Milliseconds(), a.Clocks[1].Milliseconds(), a.Spent.Milliseconds(), a.Credit.Milliseconds(),
		} {
			text = append(strconv.AppendInt(text, n, 10), ' ')
		}
		text = append(strconv.AppendQuote(text, a.Text), '\n')
	}
	return string(text)
}

// decodeActions keeps a damaged line as an action that will not replay, which costs its game and not the whole room.
func decodeActions(text string) []game.Line {
	var actions []game.Line
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		action, err := decodeAction(line)
		if err != nil || action.Player < game.Hall || action.Player > game.Other {
			action = game.Line{Player: game.Hall, Text: "damaged:" + line}
		}
		actions = append(actions, action)
	}
	return actions
}

func decodeAction(line string) (_ game.Line, err error) {
	var n [7]int64
	for i := range n {
		var field string
		field, line, _ = strings.Cut(line, " ")
		if n[i], err = strconv.ParseInt(field, 10, 64); err != nil {
			return game.Line{}, err
		}
	}
	ms := func(i int) time.Duration { return time.Duration(n[i]) * time.Millisecond }
	action := game.Line{Step: n[0], Player: game.Player(n[1]), At: fromMillis(n[2]), Clocks: [2]time.Duration{ms(3), ms(4)}, Spent: ms(5), Credit: ms(6)}
	action.Text, err = strconv.Unquote(line)
	return action, err
}

// readLog fills in the actions of running games of one room, in one pass over its log.
func readLog(ctx context.Context, q querier, games []Game) error {
	if len(games) == 0 {
		return nil
	}
	byCode := map[string]*Game{}
	for i := range games {
		byCode[games[i].Code] = &games[i]
	}
	which, args := `room = ?`, []any{games[0].Room, games[0].Room, games[0].Room}
	if len(games) == 1 {
		which, args = `code = ?`, []any{games[0].Room, games[0].Code, games[0].Code}
	}
	return queryEach(ctx, q, func(row scanner) error {
		var code, line string
		if err := row.Scan(&code, &line); err != nil || byCode[code] == nil {
			return err
		}
		byCode[code].Actions = append(byCode[code].Actions, decodeActions(line)...)
		return nil
	}, `SELECT game_code, action FROM action_log WHERE room = ?
		AND seq >= (SELECT MIN(log_from) FROM running_games WHERE `+which+`)
		AND game_code IN (SELECT code FROM running_games WHERE `+which+`) ORDER BY seq`, args...)
}
