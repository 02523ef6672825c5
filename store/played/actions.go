package played

import (
	"database/sql"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store/internal/col"
)

const hiddenMark = " h"

// EncodeActions writes one line for each action: step, player, time, both clocks, time
// spent and credited (all in milliseconds), the quoted text, and perhaps hiddenMark.
func EncodeActions(actions ...game.Line) string {
	var text []byte
	for _, a := range actions {
		for _, n := range [...]int64{
			a.Step, int64(a.Player), col.Millis(a.At),
			a.Clocks[0].Milliseconds(), a.Clocks[1].Milliseconds(), a.Spent.Milliseconds(), a.Credit.Milliseconds(),
		} {
			text = append(strconv.AppendInt(text, n, 10), ' ')
		}
		if text = strconv.AppendQuote(text, a.Text); a.Hidden {
			text = append(text, hiddenMark...)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// ScanActions reads a column that EncodeActions has written.
func ScanActions(actions *[]game.Line) sql.Scanner {
	return col.Text(func(text string) error {
		*actions = decodeActions(text)
		return nil
	})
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
	action := game.Line{Step: n[0], Player: game.Player(n[1]), At: col.FromMillis(n[2]), Clocks: [2]time.Duration{ms(3), ms(4)}, Spent: ms(5), Credit: ms(6)}
	line, action.Hidden = strings.CutSuffix(line, hiddenMark)
	action.Text, err = strconv.Unquote(line)
	return action, err
}
